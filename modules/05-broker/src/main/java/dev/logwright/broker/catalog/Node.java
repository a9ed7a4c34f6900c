package dev.logwright.broker.catalog;

import dev.logwright.runtime.Address;
import org.jspecify.annotations.Nullable;

/** A running broker, and where clients can reach it. */
public record Node(int id, Address address, @Nullable String rack) {}
