package dev.logwright.coordination.znode;

import dev.logwright.runtime.Address;

/** Who the controller is, where to reach it, and the epoch in which it was elected. */
public record ControllerClaim(int brokerId, Address address, int epoch) {}
