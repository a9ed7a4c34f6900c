package dev.logwright.simulator.random;

import dev.logwright.simulator.world.SimulatedBroker;

/** One kind of thing that goes wrong. It arranges its own end, with {@link Storm#endAfterAWhile}. */
interface Fault {
    /** Tells whether it counts as a fault, which it does not if it cannot happen to this broker now. */
    boolean strike(Storm storm, SimulatedBroker victim);
}
