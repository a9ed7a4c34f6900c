package dev.logwright.coordination.zookeeper.real;

import java.util.concurrent.Executor;
import org.apache.curator.framework.CuratorFramework;

/**
 * The watches of one session, kept so that whoever reads again at each call never stays behind. Its methods are called on
 * the loop, and must not wait. They throw only what Curator's own methods throw.
 */
final class Watches {
    private final CuratorFramework client;
    private final Executor loop;

    /** Every {@code onChange} is run through {@code loop}. */
    Watches(CuratorFramework client, Executor loop) {
        this.client = client;
        this.loop = loop;
    }

    /**
     * From now on calls {@code onChange} when the node is made, changed or deleted, or gains or loses a child; and once
     * as soon as the watch is in place. The node need not exist, and the client need not be connected just now.
     */
    void add(String path, Runnable onChange) throws Exception {
        throw new UnsupportedOperationException("not written yet: Watches.add");
    }

    /** The session has a connection again. Every watch must be in place, and then have its {@code onChange} called. */
    void onReconnected() throws Exception {
        throw new UnsupportedOperationException("not written yet: Watches.onReconnected");
    }

    // Add your own private fields and helper methods here.
}
