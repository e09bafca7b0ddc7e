/*
 * base32_avx2.h
 *	  Decodes the 26 digits of a ULID at once, where the CPU can.
 *
 * There is no AVX2 encoder, because one does not make COPY TO any faster.
 */
#ifndef CORE_BASE32_AVX2_H
#define CORE_BASE32_AVX2_H

#if defined(__x86_64__) && defined(__GNUC__) && defined(__ELF__)
#define BASE32_AVX2 1

#include <immintrin.h>

#include "core/base32.h"

#define TARGET_AVX2 __attribute__((target("avx2")))

static inline bool
base32_avx2_is_usable(void)
{
	return __builtin_cpu_supports("avx2");
}

static inline TARGET_AVX2 __m128i
avx2_load16(const void *bytes)
{
	return _mm_loadu_si128((const __m128i *) bytes);
}

/*
 * Looks up the characters that belong to one row of base32_values: the 16
 * entries that start at "row".  A character belongs to it if it equals "row"
 * once "mask" is applied.  The other characters keep their entries in
 * "values".
 */
static inline TARGET_AVX2 __m256i
avx2_look_up(__m256i values, __m256i characters, char row, char mask)
{
	__m256i table =
		_mm256_broadcastsi128_si256(avx2_load16(&base32_values[+row]));
	__m256i in_row =
		_mm256_cmpeq_epi8(_mm256_and_si256(characters, _mm256_set1_epi8(mask)),
						  _mm256_set1_epi8(row));

	return _mm256_blendv_epi8(values, _mm256_shuffle_epi8(table, characters),
							  in_row);
}

/*
 * Decodes 26 digits into the values of four runs, of 2, 8, 8 and 8 digits.
 * Returns false if a character is not a digit.
 */
static inline TARGET_AVX2 bool
base32_avx2_decode26(const char *text, int64_t runs[4])
{
	const char exact = (char) 0xF0;
	const char any_case = (char) 0xD0;

	/* Six zero digits in front make four runs of eight. */
	__m128i front = _mm_or_si128(_mm_slli_si128(avx2_load16(text), 6),
								 _mm_set_epi64x(0, 0x303030303030));
	__m256i characters = _mm256_inserti128_si256(_mm256_castsi128_si256(front),
												 avx2_load16(text + 10), 1);
	__m256i values = _mm256_set1_epi8(-1);
	__m256i twos;
	__m256i fours;

	values = avx2_look_up(values, characters, '0', exact);
	values = avx2_look_up(values, characters, '@', any_case);
	values = avx2_look_up(values, characters, 'P', any_case);

	/*
	 * Merge adjacent values, with the earlier one in the high bits.  They grow
	 * from 5 bits to 10, 20 and 40.
	 */
	twos = _mm256_maddubs_epi16(values, _mm256_set1_epi16(1 << 8 | 32));
	fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 1024));
	_mm256_storeu_si256(
		(__m256i *) runs,
		_mm256_or_si256(_mm256_srli_epi64(_mm256_slli_epi64(fours, 32), 12),
						_mm256_srli_epi64(fours, 32)));

	return _mm256_movemask_epi8(values) == 0;
}

#endif /* x86-64 */

#endif /* CORE_BASE32_AVX2_H */
