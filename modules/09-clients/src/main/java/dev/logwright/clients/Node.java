package dev.logwright.clients;

import dev.logwright.runtime.Address;
import dev.logwright.wire.message.Metadata;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A broker, and where clients reach it. */
public final class Node {
    private final int id;
    private final Address address;
    private final @Nullable String rack;

    Node(Metadata.Broker broker) {
        id = broker.nodeId();
        rack = broker.rack();
        address = new Address(broker.host(), broker.port());
    }

    public int id() {
        return id;
    }

    public String host() {
        return address.host();
    }

    public int port() {
        return address.port();
    }

    /** Returns its {@code broker.rack}, if it has one. A group's coordinator is described without it. */
    public Optional<String> rack() {
        return Optional.ofNullable(rack);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Node node && id == node.id && address.equals(node.address);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, address);
    }

    @Override
    public String toString() {
        return "broker " + id + " at " + address;
    }
}
