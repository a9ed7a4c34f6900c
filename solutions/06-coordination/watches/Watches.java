package dev.logwright.coordination.zookeeper.real;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.AddWatchMode;
import org.apache.zookeeper.Watcher;
import org.apache.zookeeper.Watcher.Event.EventType;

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
        Runnable notify = () -> loop.execute(onChange);
        Watcher watcher = event -> {
            if (event.getType() != EventType.None) {
                notify.run();
            }
        };
        var watch = new Watch(path, watcher, notify);
        watches.add(watch);
        install(watch);
    }

    /** The session has a connection again. Every watch must be in place, and then have its {@code onChange} called. */
    void onReconnected() throws Exception {
        for (Watch watch : watches) {
            install(watch);
        }
    }

    private record Watch(String path, Watcher watcher, Runnable onChange) {}

    private final List<Watch> watches = new ArrayList<>();

    /**
     * Adding the same watcher twice leaves one watch. A failure is announced as well: if the connection was lost the
     * watch is added again later, and if it was refused the caller's read will say why.
     */
    private void install(Watch watch) throws Exception {
        client.watchers()
                .add()
                .withMode(AddWatchMode.PERSISTENT)
                .inBackground((same, result) -> watch.onChange().run())
                .usingWatcher(watch.watcher())
                .forPath(watch.path());
    }
}
