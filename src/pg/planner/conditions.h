/*
 * conditions.h
 *	  The planner hook that puts bounds on ids into a query's conditions.
 */
#ifndef PG_PLANNER_CONDITIONS_H
#define PG_PLANNER_CONDITIONS_H

extern void install_conditions_hook(void);

#endif /* PG_PLANNER_CONDITIONS_H */
