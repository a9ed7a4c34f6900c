package dev.logwright.broker.network;

import dev.logwright.runtime.Connection;
import dev.logwright.runtime.Environment;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All of a broker's open connections, and the limits that they share. */
public final class Sessions {
    private static final Logger LOG = LoggerFactory.getLogger(Sessions.class);

    private final Environment environment;
    private final Router router;
    private final ConnectionLimits limits;
    private final Set<Session> open = new LinkedHashSet<>();
    private final Map<String, Integer> openByHost = new TreeMap<>();
    private long heldBytes;
    private boolean closed;

    public Sessions(Environment environment, List<Handler<?, ?>> handlers, ConnectionLimits limits) {
        this.environment = environment;
        this.router = new Router(handlers);
        this.limits = limits;
    }

    /** Starts to serve a new connection, or closes it if there is no room. */
    public void accept(Connection connection) {
        String host = connection.peer().host();
        int fromHost = openByHost.getOrDefault(host, 0);
        if (closed) {
            connection.close();
        } else if (open.size() >= limits.maxConnections()) {
            refuse(connection, "max.connections");
        } else if (fromHost >= limits.maxConnectionsPerHost()) {
            refuse(connection, "max.connections.per.ip");
        } else {
            var session = new Session(environment, connection, router, limits, this);
            open.add(session);
            openByHost.put(host, fromHost + 1);
            session.start();
        }
    }

    /** Closes every connection, and any that still arrives. */
    public void close() {
        closed = true;
        List.copyOf(open).forEach(Session::close);
    }

    /** Notes that a session holds more memory, or less. When it runs out, whoever holds the most has to go. */
    void held(long change) {
        heldBytes += change;
        while (change > 0 && heldBytes > limits.maxHeldBytes()) {
            Session greediest = Collections.max(open, Comparator.comparingLong(Session::heldBytes));
            greediest.hangUp("requests hold more than queued.max.request.bytes (" + limits.maxHeldBytes()
                    + "), and it holds the most: " + greediest.heldBytes());
        }
    }

    void ended(Session session) {
        open.remove(session);
        openByHost.computeIfPresent(session.peer().host(), (host, count) -> count == 1 ? null : count - 1);
        heldBytes -= session.heldBytes();
    }

    private static void refuse(Connection connection, String limit) {
        LOG.warn("Refused a connection from {}: {} has been reached", connection.peer(), limit);
        connection.close();
    }
}
