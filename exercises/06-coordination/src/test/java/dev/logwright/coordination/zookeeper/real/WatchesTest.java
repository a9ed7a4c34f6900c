package dev.logwright.coordination.zookeeper.real;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.apache.curator.framework.CuratorFramework;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class WatchesTest {
    enum Change {
        MAKE_OR_DELETE,
        SET_DATA,
        ADD_OR_REMOVE_CHILD
    }

    /** More round trips than any way of putting a watch in place should need. */
    private static final int ROUNDS = 5;

    private static TestEnsemble ensemble;

    private final Queue<Runnable> loop = new ConcurrentLinkedQueue<>();
    private final AtomicInteger callsOffTheLoop = new AtomicInteger();
    private volatile Thread loopThread;
    private Watches watches;

    @BeforeAll
    @BeforeContainer
    static void startZooKeeper() throws IOException {
        ensemble = new TestEnsemble();
    }

    @AfterAll
    @AfterContainer
    static void stopZooKeeper() throws IOException {
        ensemble.close();
    }

    @Test
    void aNewWatchIsCalledOnceItIsInPlace() throws Exception {
        AtomicInteger calls = watch(newPath());

        expectCall(calls, "the watch has just been added");
    }

    @Test
    void everyKindOfChangeIsReported() throws Exception {
        String path = newPath();
        AtomicInteger calls = watch(path);
        callsSinceLastAsked(calls);

        make(Change.MAKE_OR_DELETE, path);
        expectCall(calls, "the node has been made");
        make(Change.SET_DATA, path);
        expectCall(calls, "its data has changed");
        make(Change.ADD_OR_REMOVE_CHILD, path);
        expectCall(calls, "it has gained a child");
        make(Change.ADD_OR_REMOVE_CHILD, path);
        expectCall(calls, "it has lost a child");
        make(Change.MAKE_OR_DELETE, path);
        expectCall(calls, "it has been deleted");
        assertThat(callsSinceLastAsked(calls)).as("calls while nothing happens").isZero();
    }

    @Test
    void twoWatchesOnOnePathAreBothCalled() throws Exception {
        String path = newPath();
        List<AtomicInteger> both = List.of(watch(path), watch(path));
        callsSinceLastAsked(both.get(0));
        callsSinceLastAsked(both.get(1));

        make(Change.MAKE_OR_DELETE, path);

        expectCall(both.get(0), "the node has been made (the first watch)");
        expectCall(both.get(1), "the node has been made (the second watch)");
    }

    @Test
    void aReconnectionCallsEveryWatch() throws Exception {
        AtomicInteger calls = watch(newPath());
        callsSinceLastAsked(calls);

        watches.onReconnected();

        expectCall(calls, "the connection is back, and anything may have changed meanwhile");
    }

    @Test
    void reconnectionsDoNotMultiplyTheCalls() throws Exception {
        String path = newPath();
        AtomicInteger calls = watch(path);
        for (int i = 0; i < 20; i++) {
            watches.onReconnected();
        }
        callsSinceLastAsked(calls);

        make(Change.MAKE_OR_DELETE, path);

        assertThat(callsSinceLastAsked(calls))
                .as("calls for one change, after 20 reconnections")
                .isBetween(1, 10);
    }

    @Test
    void aWatchAddedWithoutAConnectionWorksOnceThereIsOne() throws Exception {
        String path = newPath();
        AtomicInteger calls;
        ensemble.stop();
        try {
            calls = watch(path);
        } finally {
            ensemble.restart();
        }
        watches.onReconnected();
        expectCall(calls, "the connection is back");

        make(Change.MAKE_OR_DELETE, path);

        expectCall(calls, "the node has been made, and its watch was added while ZooKeeper was down");
    }

    @Property(tries = 25)
    void aWatchIsCalledAfterEachBurstOfChanges(@ForAll @Size(max = 4) List<@Size(min = 1, max = 3) List<Change>> bursts)
            throws Exception {
        String path = newPath();
        AtomicInteger calls = watch(path);
        expectCall(calls, "the watch has just been added");

        for (List<Change> burst : bursts) {
            for (Change change : burst) {
                make(change, path);
            }
            expectCall(calls, "there were these changes: " + burst);
        }
    }

    private String newPath() throws Exception {
        watches = new Watches(ensemble.client(), loop::add);
        return ensemble.newFolder() + "/node";
    }

    private AtomicInteger watch(String path) throws Exception {
        var calls = new AtomicInteger();
        watches.add(path, () -> {
            calls.incrementAndGet();
            if (!Thread.currentThread().equals(loopThread)) {
                callsOffTheLoop.incrementAndGet();
            }
        });
        return calls;
    }

    /** Whatever the change, a node that is absent is made. */
    private static void make(Change change, String path) throws Exception {
        CuratorFramework other = ensemble.other();
        String child = path + "/child";
        if (other.checkExists().forPath(path) == null) {
            other.create().forPath(path);
        } else if (change == Change.MAKE_OR_DELETE) {
            other.delete().deletingChildrenIfNeeded().forPath(path);
        } else if (change == Change.SET_DATA) {
            other.setData().forPath(path, "changed".getBytes(UTF_8));
        } else if (other.checkExists().forPath(child) == null) {
            other.create().forPath(child);
        } else {
            other.delete().forPath(child);
        }
    }

    private void expectCall(AtomicInteger calls, String why) throws Exception {
        assertThat(callsSinceLastAsked(calls))
                .as("calls of onChange, when %s", why)
                .isPositive();
    }

    private int callsSinceLastAsked(AtomicInteger calls) throws Exception {
        for (int round = 0; round < ROUNDS; round++) {
            ensemble.settle();
            loopThread = Thread.currentThread();
            for (Runnable task = loop.poll(); task != null; task = loop.poll()) {
                task.run();
            }
            loopThread = null;
        }
        assertThat(callsOffTheLoop.get())
                .as("calls of onChange that did not go through the loop")
                .isZero();
        return calls.getAndSet(0);
    }
}
