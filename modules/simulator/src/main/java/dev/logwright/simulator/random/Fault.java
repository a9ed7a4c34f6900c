package dev.logwright.simulator.random;

import dev.logwright.simulator.world.SimulatedBroker;

/** One kind of thing that goes wrong. It arranges its own end, with {@link Storm#endAfter}. */
interface Fault {
    /** Returns false, having done nothing, if it cannot happen to this broker now. */
    boolean strike(Storm storm, SimulatedBroker victim);
}
