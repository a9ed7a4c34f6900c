/**
 * What a producer can be promised beyond "at least once".
 *
 * <ul>
 *   <li>{@code pipeline} is the application's side: the order of calls that gives each guarantee. Start there.
 *   <li>{@code partition} is what each replica remembers: sequence numbers, so that a retry is stored once, and which
 *       transactions are open or aborted, so that a consumer can read only what was committed.
 *   <li>{@code coordinator} decides each transaction, and sees to it that every partition hears.
 * </ul>
 */
@NullMarked
package dev.logwright.semantics;

import org.jspecify.annotations.NullMarked;
