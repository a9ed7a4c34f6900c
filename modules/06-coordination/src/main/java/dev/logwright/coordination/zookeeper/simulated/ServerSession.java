package dev.logwright.coordination.zookeeper.simulated;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.Znode;
import dev.logwright.runtime.simulated.SimulatedLoop;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The ensemble's half of a session: when it was last heard from, how far it has seen, and what it watches. */
final class ServerSession {
    private record Watch(String path, Runnable tellClient) {}

    private final SimulatedZooKeeper ensemble;
    private final SimulatedLoop loop;
    private final ZooKeeperLink link;
    private final long id;
    private final int timeoutMillis;
    private final List<Watch> watches = new ArrayList<>();
    private final Set<Watch> triggered = new LinkedHashSet<>();
    private @Nullable Line line;
    private long lastHeard;
    private long seenZxid;
    private boolean over;

    ServerSession(SimulatedZooKeeper ensemble, ZooKeeperLink link, long id, int timeoutMillis) {
        this.ensemble = ensemble;
        this.loop = ensemble.loop();
        this.link = link;
        this.id = id;
        this.timeoutMillis = timeoutMillis;
        seenZxid = ensemble.tree().zxid();
        touch();
        loop.schedule(timeoutMillis, this::expireIfSilent);
    }

    long id() {
        return id;
    }

    int timeoutMillis() {
        return timeoutMillis;
    }

    ZooKeeperLink link() {
        return link;
    }

    boolean isOver() {
        return over;
    }

    void touch() {
        lastHeard = loop.monotonicMillis();
    }

    /** Gives the session a new connection. Its watches all fire, since events may have been lost with the old one. */
    Line attach(Runnable tellClientOfBreak) {
        line = new Line(loop, link, tellClientOfBreak);
        touch();
        watches.forEach(this::trigger);
        return line;
    }

    void disconnect() {
        if (line != null) {
            line.sever();
        }
    }

    void resume() {
        if (line != null) {
            line.resume();
        }
    }

    Optional<Znode> read(String path) {
        return ensemble.tree().read(path, catchUpSomewhat());
    }

    List<String> children(String path) {
        return ensemble.tree().children(path, catchUpSomewhat());
    }

    /** Even a write that fails has been through the leader, and so brings the session up to date. */
    void write(List<Op> ops) {
        try {
            ensemble.apply(ops, link.name(), id, false);
        } finally {
            seenZxid = ensemble.tree().zxid();
        }
    }

    void watch(String path, Runnable tellClient) {
        var watch = new Watch(path, tellClient);
        watches.add(watch);
        trigger(watch);
    }

    void onChanged(Set<String> paths) {
        for (Watch watch : watches) {
            if (paths.contains(watch.path()) || ensemble.firesSpuriously()) {
                trigger(watch);
            }
        }
    }

    void end() {
        if (!over) {
            over = true;
            ensemble.remove(this);
        }
    }

    void expire() {
        disconnect();
        end();
    }

    /** The event leaves when the session's server learns of the change. All changes until then share it. */
    private void trigger(Watch watch) {
        if (triggered.add(watch)) {
            loop.schedule(ensemble.nextLag(), () -> {
                triggered.remove(watch);
                seenZxid = ensemble.tree().zxid();
                if (line != null) {
                    line.send(Traffic.EVENTS, watch.tellClient());
                }
            });
        }
    }

    private long catchUpSomewhat() {
        seenZxid = ensemble.someZxidFrom(seenZxid);
        return seenZxid;
    }

    private void expireIfSilent() {
        if (!ensemble.isUp()) {
            touch();
        }
        long left = lastHeard + timeoutMillis - loop.monotonicMillis();
        if (left <= 0) {
            expire();
        } else if (!over) {
            loop.schedule(left, this::expireIfSilent);
        }
    }
}
