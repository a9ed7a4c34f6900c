/**
 * The invariants, as code. The checks know nothing of workloads or faults. They look into each broker after each of its
 * tasks, at each write to ZooKeeper, and at the clients' requests on the network, and do only as much work as there is
 * news.
 *
 * <p>A {@link dev.logwright.simulator.check.Ledger} is the heart of it: all that any replica of a partition has ever
 * held, and which of that was committed.
 */
@NullMarked
package dev.logwright.simulator.check;

import org.jspecify.annotations.NullMarked;
