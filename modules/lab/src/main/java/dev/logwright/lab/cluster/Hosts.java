package dev.logwright.lab.cluster;

import dev.logwright.lab.process.LabException;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** The host that a lab's brokers listen on, and the one that they tell clients to come back to. */
public record Hosts(String bound, String advertised) {
    public static final Hosts LOOPBACK = new Hosts("127.0.0.1", "127.0.0.1");

    /** Listens on one name or address of this machine. {@code 0.0.0.0} is all of them, known by the machine's name. */
    public static Hosts listeningOn(String given) throws LabException {
        String host = given.strip().replaceAll("^\\[(.*)]$", "$1");
        if (host.isEmpty() || host.matches("[^:]*:[^:]*")) {
            throw new LabException("--listen cannot be '" + given + "': give a name or address of this machine,"
                    + " with the port in --port.");
        }
        try {
            boolean everywhere = InetAddress.getByName(host).isAnyLocalAddress();
            return new Hosts(host, everywhere ? InetAddress.getLocalHost().getHostName() : host);
        } catch (UnknownHostException e) {
            throw new LabException(
                    "cannot listen on " + host + " (" + e.getMessage()
                            + "). Give --listen an IP address of this machine.",
                    e);
        }
    }
}
