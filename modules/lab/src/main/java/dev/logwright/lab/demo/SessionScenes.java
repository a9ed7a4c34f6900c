package dev.logwright.lab.demo;

import dev.logwright.coordination.zookeeper.Op;
import dev.logwright.coordination.zookeeper.ZooKeeper;
import dev.logwright.coordination.zookeeper.ZooKeeperException;
import dev.logwright.coordination.zookeeper.real.ConnectString;
import dev.logwright.coordination.zookeeper.real.CuratorConnector;
import dev.logwright.coordination.zookeeper.real.RunningZooKeeper;
import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.real.RealRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** What ZooKeeper offers, shown on a real one, with no broker in sight. */
final class SessionScenes implements AutoCloseable {
    private static final int PATIENCE_MILLIS = 20_000;

    private final Narrator narrator;
    private final RunningZooKeeper server;
    private final RealRuntime runtime = new RealRuntime("sessions");
    private final EventLoop loop = runtime.environment().loop();
    private final CuratorConnector connector;

    SessionScenes(Narrator narrator, Path scratch) throws IOException {
        this.narrator = narrator;
        server = RunningZooKeeper.start(scratch.resolve("zookeeper"));
        connector = new CuratorConnector(loop, ConnectString.parse(server.address() + "/demo"), PATIENCE_MILLIS);
    }

    void conditionalWrites() {
        narrator.heading("One order of writes");
        narrator.say("A real ZooKeeper is running. Two sessions have both read /epoch at version 0. Each now sends one"
                + " write of two steps: make my own node, and change /epoch if it is still at version 0.");
        ZooKeeper first = connect();
        ZooKeeper second = connect();
        write(first, new Op.Create("/epoch", "", false));
        String firsts = write(first, new Op.Create("/first", "", false), new Op.Update("/epoch", "first", 0));
        String seconds = write(second, new Op.Create("/second", "", false), new Op.Update("/epoch", "second", 0));
        narrator.table(
                List.of("session", "its write", "is its node there?"),
                List.of(
                        List.of("first", firsts, exists(second, "/first")),
                        List.of("second", seconds, exists(second, "/second"))));
    }

    void ephemeralNodes() throws InterruptedException {
        narrator.heading("Nodes that vanish");
        narrator.say("One session watches /members, and reads its children at each call. Two others make nodes there.");
        ZooKeeper watcher = connect();
        ZooKeeper polite = connect();
        ZooKeeper silent = connect();
        BlockingQueue<List<String>> seen = new LinkedBlockingQueue<>();
        write(watcher, new Op.Create("/members", "", false));
        loop.execute(() -> watcher.watch("/members", () -> loop.when(watcher.children("/members"), seen::add)));

        List<List<?>> rows = new ArrayList<>();
        rows.add(List.of("the watch is in place", nextOfSize(0, seen)));
        write(polite, new Op.Create("/members/a", "", true));
        rows.add(List.of("a makes an ephemeral node", nextOfSize(1, seen)));
        write(silent, new Op.Create("/members/b", "", true));
        rows.add(List.of("b makes one too", nextOfSize(2, seen)));
        await(polite::close);
        rows.add(List.of("a closes its session", nextOfSize(1, seen)));
        server.expireSession(silent.sessionId());
        rows.add(List.of("the session of b expires", nextOfSize(0, seen)));
        narrator.table(List.of("event", "the watcher reads"), rows);
    }

    @Override
    public void close() {
        runtime.close();
        connector.close();
        server.close();
    }

    private static List<String> nextOfSize(int size, BlockingQueue<List<String>> seen) throws InterruptedException {
        while (true) {
            List<String> members = seen.poll(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            if (members == null) {
                throw new IllegalStateException("the watch on /members was not called");
            } else if (members.size() == size) {
                return members;
            }
        }
    }

    private String write(ZooKeeper session, Op... ops) {
        return await(() -> session.write(List.of(ops)).handle((made, failure) -> {
            if (failure == null) {
                return "is made";
            }
            var refusal = (ZooKeeperException) Failures.cause(failure);
            return "fails with " + refusal.kind() + " at step " + refusal.step();
        }));
    }

    private String exists(ZooKeeper session, String path) {
        return await(() -> session.read(path)).isPresent() ? "yes" : "no";
    }

    private ZooKeeper connect() {
        return await(() -> connector.connect(PATIENCE_MILLIS, new Deaf()));
    }

    private <T> T await(Callable<CompletableFuture<T>> call) {
        return runtime.submit(call)
                .orTimeout(PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }

    /** These scenes follow the nodes, and not the sessions' own view of their fate. */
    private static final class Deaf implements ZooKeeper.Listener {
        @Override
        public void onSuspended() {}

        @Override
        public void onReconnected() {}

        @Override
        public void onLost() {}
    }
}
