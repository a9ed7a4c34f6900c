/**
 * Runs in which the seed chooses everything: the cluster's size and settings, which kinds of fault are on, whom they
 * strike and when. Leaving most kinds off in any one run lets the rest reach states that a little of everything never
 * would.
 *
 * <p>A new {@code Workload} is named in {@link dev.logwright.simulator.random.RandomRun}, and a new {@code Fault} in one of
 * the lists that {@code FaultMix} draws from.
 */
@NullMarked
package dev.logwright.simulator.random;

import org.jspecify.annotations.NullMarked;
