package dev.logwright.runtime;

import java.util.random.RandomGenerator;

/** One node's whole outside world. */
public record Environment(EventLoop loop, Clock clock, RandomGenerator random, Disk disk, Network network) {}
