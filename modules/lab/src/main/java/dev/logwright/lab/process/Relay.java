package dev.logwright.lab.process;

import dev.logwright.runtime.Address;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A port on loopback that passes each connection on to one of some servers, unless a gate holds the bytes back.
 *
 * <p>ZooKeeper's client sends heartbeats from a thread of its own, which nothing above it can stop. Only withholding
 * its bytes makes a session really expire.
 */
final class Relay implements Closeable {
    private static final int CONNECT_MILLIS = 1000;
    private static final int BUFFER_BYTES = 16 * 1024;

    private final ServerSocket listener;
    private final List<Address> servers;
    private final Gate gate;
    private final AtomicInteger turn = new AtomicInteger();

    private Relay(ServerSocket listener, List<Address> servers, Gate gate) {
        this.listener = listener;
        this.servers = List.copyOf(servers);
        this.gate = gate;
    }

    /** Starts to relay. Port 0 asks for any free one. */
    static Relay open(int port, List<Address> servers, Gate gate) throws LabException {
        try {
            var relay = new Relay(new ServerSocket(port, 0, InetAddress.getLoopbackAddress()), servers, gate);
            Daemons.start("relay", relay::acceptAll);
            return relay;
        } catch (IOException e) {
            throw new LabException(
                    "Cannot listen on port " + port + ": " + e.getMessage()
                            + ". Stop whatever is using it, or bring the lab up with another --port.",
                    e);
        }
    }

    Address address() {
        return new Address(listener.getInetAddress().getHostAddress(), listener.getLocalPort());
    }

    /** Accepts no more. Connections already made go on. */
    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void acceptAll() {
        while (!listener.isClosed()) {
            try {
                Socket client = listener.accept();
                if (gate.isShut()) {
                    // A client keeps trying, and holding every attempt would cost two threads each.
                    client.close();
                } else {
                    Daemons.start("relay-to-server", () -> serve(client));
                }
            } catch (IOException e) {
                // Either the listener is closed, or this one client is lost and will try again.
            }
        }
    }

    private void serve(Socket client) {
        try (client;
                Socket server = connect()) {
            Daemons.start("relay-to-client", () -> copy(server, client));
            copy(client, server);
        } catch (IOException noServer) {
            // The client sees its connection close, and takes it as a refusal.
        }
    }

    /** Each connection starts with the next server, so one that accepts and then says nothing is not tried for ever. */
    private Socket connect() throws IOException {
        for (int tried = 0; tried < servers.size(); tried++) {
            Address server = servers.get(Math.floorMod(turn.getAndIncrement(), servers.size()));
            var socket = new Socket(Proxy.NO_PROXY);
            try {
                socket.connect(
                        new InetSocketAddress(InetAddress.getAllByName(server.host())[0], server.port()),
                        CONNECT_MILLIS);
                return socket;
            } catch (IOException unreachable) {
                socket.close();
            }
        }
        throw new IOException("none of " + servers + " can be reached");
    }

    /** Copies until either end closes, and then closes both. That news waits at the gate too. */
    private void copy(Socket from, Socket to) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (from;
                to) {
            to.setTcpNoDelay(true);
            InputStream in = from.getInputStream();
            for (int count = readAtGate(in, buffer); count >= 0; count = readAtGate(in, buffer)) {
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException broken) {
            // Both ends are closed, which is how their owners learn of it.
        }
    }

    private int readAtGate(InputStream in, byte[] buffer) throws IOException {
        try {
            return in.read(buffer);
        } finally {
            gate.pass();
        }
    }
}
