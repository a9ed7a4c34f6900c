/**
 * What a simulation leaves behind: the {@link dev.logwright.simulator.trace.Event events} that a reader would want to
 * know of, a hash of the whole run, and any {@link dev.logwright.simulator.trace.Violation} of an {@link
 * dev.logwright.simulator.trace.Invariant}.
 */
@NullMarked
package dev.logwright.simulator.trace;

import org.jspecify.annotations.NullMarked;
