/*
 * model.h
 *	  Naive codecs, a bit at a time, and checks of the real ones against them.
 *
 * The model shares no code with src/core.  The unit tests and the fuzz targets
 * both use it.
 */
#ifndef TEST_MODEL_H
#define TEST_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The base32 of "count" bytes, with zero bits in front to fill "digits". */
extern void model_encode(const uint8_t *bytes, size_t count, size_t digits,
						 char *text);

/* Each fills in 16 bytes, or 8 for a flake, if it accepts the text. */
extern bool model_ulid(const char *text, size_t length, uint8_t *bytes);
extern bool model_repair(const char *text, size_t length, uint8_t *bytes);
extern bool model_flake(const char *text, size_t length, uint8_t *bytes);
extern bool model_uuid(const char *text, size_t length, uint8_t *bytes);
extern bool model_typeid(const char *text, size_t length, uint8_t *bytes);

/*
 * Does the real parser accept just what the model does, with the same value,
 * and otherwise give a report that is safe to word?
 */
extern bool agrees_ulid(const char *text, size_t length);
extern bool agrees_repair(const char *text, size_t length);
extern bool agrees_flake(const char *text, size_t length);
extern bool agrees_uuid(const char *text, size_t length);
extern bool agrees_typeid(const char *text, size_t length);

#endif /* TEST_MODEL_H */
