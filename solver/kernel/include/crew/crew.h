// The whole kernel as one C function, for other languages. Both bindings stand on it.
//
// A call takes words and gives words, in the notation of kernel.hpp. A float is its 32 bits.
//
//   call       takes                                     gives
//   rules                                                their names' letters, with spaces between
//   stages                                               the same
//   load       [problem] without first
//   ask        [question]
//   run        nodes                                     answer
//   clauses                                              for each: [literal]
//   accept     [literal]
//   work                                                 each stage's nodes, then each rule's cuts
//   decide     [[problem] [[question]]] nodes threads    an answer for each question
//   habits     [byte]
//   leanings   moment style                              for each alternative: move chance
//   rehearse   moment hundredths-of-heat games seed      won, and the cards of the last game
//   play       [job] seat deals games threads            for each job: log_chance expert, then for
//                                                        each later moment: wins tricks,
//                                                        5 times next_trick, failed for each duty
//
//   answer     0 if lost, 1 if open, or 2 option [owner] step [passed] [drawn] [card]
//   job        moment, 5 times loose, [moment games] seed
//   moment     [problem] [question] [scene]; an empty problem is that of the moment before
//
// From `ask` to `work` they are about the problem of the last `load`. The three after
// `habits` use the last ones. No reply depends on `threads`.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// For one thread at a time.
typedef struct crew_kernel crew_kernel;
crew_kernel* crew_open(void);
void crew_close(crew_kernel* kernel);

// The error of a call that could not get its memory.
extern const char crew_out_of_memory[];

// Returns null, or a constant text that says what is wrong. A long call asks `stop` about once a
// millisecond, from the caller's thread, whether to give up.
const char* crew_call(crew_kernel* kernel, const char* name, const int64_t* words, size_t count,
                      int (*stop)(void* context), void* context);

// Of the last call: the number of words, and then those words.
const int64_t* crew_reply(const crew_kernel* kernel);

#ifdef __cplusplus
}
#endif
