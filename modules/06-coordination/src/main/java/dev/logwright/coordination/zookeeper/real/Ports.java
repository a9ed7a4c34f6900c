package dev.logwright.coordination.zookeeper.real;

import dev.logwright.runtime.Address;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** The addresses that a server listens on. */
final class Ports {
    private Ports() {}

    static InetSocketAddress socketAddress(Address address) {
        return new InetSocketAddress(address.host(), address.port());
    }

    /** Fails, naming the address as ZooKeeper would not, unless this machine can listen there. */
    static void requireFree(Address address) throws IOException {
        try (var trial = new ServerSocket()) {
            trial.bind(socketAddress(address));
        } catch (IOException e) {
            throw new IOException("cannot listen on " + address + ": " + e.getMessage(), e);
        }
    }
}
