package dev.logwright.clients;

import dev.logwright.runtime.Address;
import dev.logwright.wire.message.Metadata;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A broker, and where clients reach it. */
public final class Node {
    private final int id;
    private final Address address;

    Node(Metadata.Broker broker) {
        id = broker.nodeId();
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
