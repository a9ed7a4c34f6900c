package dev.logwright.runtime.simulated;

import dev.logwright.runtime.EventLoop;

/** Who holds one end of a connection: the host that the network sees, and the loop that hears what happens. */
record Endpoint(String host, EventLoop loop) {}
