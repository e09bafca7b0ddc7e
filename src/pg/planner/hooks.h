/*
 * hooks.h
 *	  The planner hooks.
 */
#ifndef PG_PLANNER_HOOKS_H
#define PG_PLANNER_HOOKS_H

/* The setting ulid.enable_time_planning. */
extern bool enable_time_planning;

extern void install_planner_hooks(void);

#endif /* PG_PLANNER_HOOKS_H */
