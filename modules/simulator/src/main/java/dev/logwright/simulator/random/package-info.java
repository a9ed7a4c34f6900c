/**
 * Runs in which the seed chooses everything: the cluster's size and settings, which kinds of fault are on, whom they
 * strike and when. Leaving most kinds off in any one run lets the rest reach states that a little of everything never
 * would.
 *
 * <p>To add something, write a {@link dev.logwright.simulator.random.Workload} or a {@link
 * dev.logwright.simulator.random.Fault}, and name it in {@link dev.logwright.simulator.random.RandomRun}.
 */
@NullMarked
package dev.logwright.simulator.random;

import org.jspecify.annotations.NullMarked;
