/**
 * The runtime in one thread, driven by one seed. Time passes only when there is nothing else to do, so a test of a
 * seven-day retention takes no time at all, and the same seed gives the same run.
 *
 * <p>A whole cluster shares one {@link dev.logwright.runtime.simulated.SimulatedLoop}. Each node is then a {@link
 * dev.logwright.runtime.simulated.SimulatedProcess} that can be paused or killed, with a disk that outlives it, on a
 * network whose packets can be delayed, held or lost.
 *
 * <p>The three parts can be read separately:
 *
 * <ol>
 *   <li>Time: {@code SimulatedLoop}, {@code SimulatedProcess}.
 *   <li>The disk: {@code SimulatedDisk}, {@code DiskFaults}, and then {@code FileInode} and {@code DirectoryInode},
 *       which decide what a loss of power leaves.
 *   <li>The network: {@code SimulatedNetwork}, {@code NetworkFaults}, {@code Hold}. A connection is a {@code Wire} of
 *       two {@code SimulatedStream}s, one each way, and a stream's unread bytes are in its {@code Window}.
 * </ol>
 */
@NullMarked
package dev.logwright.runtime.simulated;

import org.jspecify.annotations.NullMarked;
