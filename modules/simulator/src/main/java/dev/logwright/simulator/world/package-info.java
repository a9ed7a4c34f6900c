/**
 * The machines of a simulation, and what joins them: production brokers on simulated disks, a network, and ZooKeeper.
 * Things can be done to them and seen in them here. Whether what is seen is right is for the checks to say.
 */
@NullMarked
package dev.logwright.simulator.world;

import org.jspecify.annotations.NullMarked;
