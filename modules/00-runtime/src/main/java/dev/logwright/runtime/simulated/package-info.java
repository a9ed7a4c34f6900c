/**
 * The runtime in one thread, driven by one seed. Time passes only when there is nothing else to do, so a test of a
 * seven-day retention takes no time at all, and the same seed gives the same run.
 */
@NullMarked
package dev.logwright.runtime.simulated;

import org.jspecify.annotations.NullMarked;
