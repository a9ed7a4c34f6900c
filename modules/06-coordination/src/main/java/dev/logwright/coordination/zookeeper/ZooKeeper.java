package dev.logwright.coordination.zookeeper;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * One session with a ZooKeeper ensemble. Call it on the loop, where its futures complete and its callbacks run, never
 * from inside one of its own methods.
 *
 * <p>Requests take effect in the order in which they were made. Nothing is retried: a future fails with a {@link
 * ZooKeeperException}, and the caller decides. A read may be behind the ensemble, but never behind what this session
 * has already read or written. Once the session is over every request fails, and the way on is a new one.
 */
public interface ZooKeeper {
    /** The most that a request or a reply may hold. A larger one looks like a lost connection. */
    int MAX_MESSAGE_BYTES = 1_048_575;

    /** The number that {@link Znode#owner} gives for this session's ephemeral nodes. */
    long sessionId();

    /** How long the ensemble waits for a silent session. It may not be what was asked for. */
    int sessionTimeoutMillis();

    /** Gives a node, or nothing if there is none. */
    CompletableFuture<Optional<Znode>> read(String path);

    /** Gives the names of a node's children in alphabetical order: none, if there is no such node. */
    CompletableFuture<List<String>> children(String path);

    /** Makes all the changes or none of them. */
    CompletableFuture<Void> write(List<Op> ops);

    /**
     * Calls {@code onChange}, for as long as the session lasts, when the node is made, changed or deleted, or gains or
     * loses a child. It is also called once the watch is in place and after each reconnection. One call may stand for
     * several changes, or for none: it only means "read again".
     */
    void watch(String path, Runnable onChange);

    /** Ends the session, and with it its ephemeral nodes. It never fails, and may be called again. */
    CompletableFuture<Void> close();

    /** Opens sessions with one ensemble. */
    interface Connector {
        /** Fails with {@code CONNECTION_LOST} if the ensemble cannot be reached in time. */
        CompletableFuture<ZooKeeper> connect(int sessionTimeoutMillis, Listener listener);
    }

    /** Hears how a session is doing, between its start and {@link #close}. A paused process hears late. */
    interface Listener {
        /** The connection broke. The session may be alive or not, and requests fail until it is known which. */
        void onSuspended();

        /** The same session has a connection again. */
        void onReconnected();

        /** The session has expired, or has been out of touch for so long that it is given up. This is the last call. */
        void onLost();
    }
}
