package dev.logwright.coordination.znode;

/** How many times a controller has been elected. This is for people: brokers go by the znode's version, which equals it. */
public record ControllerEpoch(int epoch) {}
