/**
 * Brokers and ZooKeeper as operating-system processes, so that they can be killed for real.
 *
 * <p>{@link dev.logwright.lab.process.ForegroundBroker} runs a broker in this JVM. {@link
 * dev.logwright.lab.process.BrokerProcess} runs the same code in a child JVM. Two things keep children in hand on every
 * system, with no signals and no remembered process ids:
 *
 * <ul>
 *   <li>A child watches its standard input, which the operating system closes however the parent ends, and then stops.
 *       {@link dev.logwright.lab.process.ChildJvm} and {@link dev.logwright.lab.process.Parent} are the two ends.
 *   <li>A child holds a file lock in its {@link dev.logwright.lab.process.Home}, which the operating system releases
 *       however the child ends. Whether it still runs is therefore never a guess.
 * </ul>
 *
 * <p>A pause or a cut link is made inside the child, on its parent's order: see {@link
 * dev.logwright.lab.process.BrokerFaults} and {@link dev.logwright.lab.process.Relay}. The thread that watches standard
 * input is never held, so a paused child also ends with its parent.
 *
 * <p>A child starts sooner once there is a {@link dev.logwright.lab.process.ClassArchive}.
 *
 * <p>Apache Kafka leaves all this to shell scripts, which find a broker by searching the list of processes.
 */
@NullMarked
package dev.logwright.lab.process;

import org.jspecify.annotations.NullMarked;
