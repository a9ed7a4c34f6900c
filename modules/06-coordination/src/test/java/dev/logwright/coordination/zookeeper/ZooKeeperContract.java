package dev.logwright.coordination.zookeeper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.logwright.coordination.zookeeper.ZooKeeperException.Kind;
import dev.logwright.runtime.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@link ZooKeeper} promises. The simulated ensemble is only worth using while it passes what the real one does. */
public abstract class ZooKeeperContract {
    protected static final int LONG_SESSION_MILLIS = 20_000;

    protected final List<String> heard = new CopyOnWriteArrayList<>();
    private final List<ZooKeeper> sessions = new ArrayList<>();
    protected ZooKeeper zooKeeper;

    /** Connects to an ensemble with nothing in it, whose sessions last from 1 to 20 seconds. */
    protected abstract ZooKeeper.Connector connector();

    /** Starts something on the loop, and waits for its end. */
    protected abstract <T> T await(Supplier<CompletableFuture<T>> call);

    protected abstract void until(BooleanSupplier condition);

    protected abstract void stopEnsemble();

    protected abstract void startEnsemble();

    protected abstract void expire(ZooKeeper session);

    @BeforeEach
    void connectFirstSession() {
        zooKeeper = connect(LONG_SESSION_MILLIS, heard);
    }

    @AfterEach
    void closeSessions() {
        sessions.forEach(session -> await(session::close));
    }

    @Test
    void aNodeKeepsItsTextAndCountsItsChanges() {
        assertThat(read("/a")).isEmpty();
        write(new Op.Create("/a", "größe \u0000 ☃", false));
        Znode made = read("/a").orElseThrow();
        assertThat(made).isEqualTo(new Znode("größe \u0000 ☃", 0, made.created(), Znode.PERSISTENT));

        write(new Op.Update("/a", "", 0), new Op.Update("/a", "two", Op.ANY_VERSION), new Op.Check("/a", 2));
        assertThat(read("/a")).contains(new Znode("two", 2, made.created(), Znode.PERSISTENT));

        write(new Op.Delete("/a", 2));
        write(new Op.Create("/a", "", false));
        assertThat(read("/a").orElseThrow().created()).isGreaterThan(made.created());
    }

    @Test
    void childrenComeInAlphabeticalOrderWithoutTheirOwn() {
        write(create("/a"), create("/a/z"), create("/a/10"), create("/a/9"), create("/a/9/x"), create("/a-b"));

        assertThat(await(() -> zooKeeper.children("/a"))).containsExactly("10", "9", "z");
        assertThat(await(() -> zooKeeper.children("/"))).containsExactly("a", "a-b");
        assertThat(await(() -> zooKeeper.children("/none"))).isEmpty();
    }

    @Test
    void aWriteThatFailsNamesItsStepAndChangesNothing() {
        write(create("/a"), create("/a/b"), new Op.Create("/e", "", true));

        assertSecondStepFails(create("/a"), Kind.NODE_EXISTS);
        assertSecondStepFails(create("/none/x"), Kind.NO_NODE);
        assertSecondStepFails(create("/e/x"), Kind.REFUSED);
        assertSecondStepFails(create("no/slash"), Kind.REFUSED);
        assertSecondStepFails(new Op.Update("/none", "", Op.ANY_VERSION), Kind.NO_NODE);
        assertSecondStepFails(new Op.Update("/a", "", 1), Kind.BAD_VERSION);
        assertSecondStepFails(new Op.Check("/a", 1), Kind.BAD_VERSION);
        assertSecondStepFails(new Op.Check("/none", Op.ANY_VERSION), Kind.NO_NODE);
        assertSecondStepFails(new Op.Delete("/a", 0), Kind.NOT_EMPTY);
        assertSecondStepFails(new Op.Delete("/a/b", 3), Kind.BAD_VERSION);
        assertThat(failureOf(() -> zooKeeper.read("/a/")).kind()).isEqualTo(Kind.REFUSED);
    }

    @Test
    void requestsTakeEffectInTheOrderInWhichTheyWereMade() {
        Optional<Znode> last = await(() -> {
            var unused = zooKeeper.write(List.of(create("/n")));
            unused = zooKeeper.write(List.of());
            for (int version = 0; version < 50; version++) {
                unused = zooKeeper.write(List.of(new Op.Update("/n", "v" + version, version)));
            }
            return zooKeeper.read("/n");
        });

        assertThat(last.orElseThrow().data()).isEqualTo("v49");
    }

    @Test
    void closingASessionRemovesItsEphemeralNodesAndEndsItsRequests() {
        ZooKeeper other = connect(LONG_SESSION_MILLIS, heard);
        await(() -> other.write(List.of(new Op.Create("/e", "", true), create("/p"))));
        until(() -> read("/e").isPresent());
        assertThat(read("/e").orElseThrow().owner()).isEqualTo(other.sessionId());

        await(other::close);

        until(() -> read("/e").isEmpty());
        assertThat(read("/p")).isPresent();
        assertThat(failureOf(() -> other.read("/p")).kind()).isEqualTo(Kind.SESSION_OVER);
        assertThat(heard).isEmpty();
    }

    @Test
    void aRequestMadeJustBeforeClosingIsStillAnswered() {
        ZooKeeper other = connect(LONG_SESSION_MILLIS, heard);

        await(() -> CompletableFuture.allOf(other.write(List.of(create("/last"))), other.close()));

        until(() -> read("/last").isPresent());
    }

    @Test
    void aWatcherThatReadsAgainAtEachCallEndsUpWithTheTruth() {
        ZooKeeper other = connect(LONG_SESSION_MILLIS, heard);
        var seen = new AtomicReference<String>("nothing yet");
        watch("/w", () -> {
            var unused = zooKeeper
                    .read("/w")
                    .thenAcceptBoth(
                            zooKeeper.children("/w"),
                            (node, children) -> seen.set(node.map(Znode::data).orElse("absent") + children));
        });
        until(() -> seen.get().equals("absent[]"));

        List<Op> changes = List.of(
                new Op.Create("/w", "one", false),
                new Op.Update("/w", "two", 0),
                create("/w/c"),
                new Op.Delete("/w/c", 0),
                new Op.Delete("/w", 1),
                new Op.Create("/w", "again", false));
        List<String> expected = List.of("one[]", "two[]", "two[c]", "two[]", "absent[]", "again[]");
        for (int i = 0; i < changes.size(); i++) {
            int step = i;
            await(() -> other.write(List.of(changes.get(step))));
            until(() -> seen.get().equals(expected.get(step)));
        }
    }

    @Test
    void theEnsembleBoundsTheTimeout() {
        assertThat(connect(10, new ArrayList<>()).sessionTimeoutMillis()).isEqualTo(1_000);
        assertThat(connect(600_000, new ArrayList<>()).sessionTimeoutMillis()).isEqualTo(20_000);
    }

    @Test
    void anOversizedWriteLooksLikeALostConnection() {
        String half = "x".repeat(ZooKeeper.MAX_MESSAGE_BYTES / 2);
        write(new Op.Create("/fits", half, false));

        var tooMuch = List.<Op>of(new Op.Create("/a", half, false), new Op.Create("/b", half, false));
        assertThat(failureOf(() -> zooKeeper.write(tooMuch)).kind()).isEqualTo(Kind.CONNECTION_LOST);

        until(() -> heard.contains("reconnected"));
        assertThat(heard).containsExactly("suspended", "reconnected");
        assertThat(read("/a")).isEmpty();
    }

    @Test
    void aSessionItsNodesAndItsWatchesOutliveAShortOutage() {
        var calls = new AtomicInteger();
        write(new Op.Create("/e", "", true));
        watch("/early", calls::incrementAndGet);
        until(() -> calls.get() > 0);

        stopEnsemble();
        until(() -> heard.contains("suspended"));
        assertThat(failureOf(() -> zooKeeper.read("/e")).kind()).isEqualTo(Kind.CONNECTION_LOST);
        var lateCalls = new AtomicInteger();
        watch("/late", lateCalls::incrementAndGet);
        calls.set(0);
        startEnsemble();

        until(() -> heard.contains("reconnected") && calls.get() > 0 && lateCalls.get() > 0);
        assertThat(read("/e")).isPresent();
        calls.set(0);
        lateCalls.set(0);
        write(create("/early"), create("/late"));
        until(() -> calls.get() > 0 && lateCalls.get() > 0);
        assertThat(heard).containsExactly("suspended", "reconnected");
    }

    @Test
    void anExpiredSessionStaysOver() {
        write(new Op.Create("/e", "", true));

        expire(zooKeeper);

        until(() -> heard.contains("lost"));
        assertThat(failureOf(() -> zooKeeper.write(List.of(create("/x")))).kind())
                .isEqualTo(Kind.SESSION_OVER);
        ZooKeeper next = connect(LONG_SESSION_MILLIS, new ArrayList<>());
        assertThat(next.sessionId()).isNotEqualTo(zooKeeper.sessionId());
        until(() -> await(() -> next.children("/")).isEmpty());
        assertThat(heard).containsExactly("suspended", "lost");
    }

    @Test
    void aSessionIsGivenUpAfterAWholeTimeoutOutOfTouch() {
        List<String> shortLived = new CopyOnWriteArrayList<>();
        connect(1_000, shortLived);

        stopEnsemble();

        assertThat(failureOf(() -> connector().connect(1_000, listener(shortLived)))
                        .kind())
                .isEqualTo(Kind.CONNECTION_LOST);
        until(() -> shortLived.contains("lost"));
        assertThat(shortLived).containsExactly("suspended", "lost");
        startEnsemble();
    }

    protected ZooKeeper connect(int timeoutMillis, List<String> calls) {
        ZooKeeper session = await(() -> connector().connect(timeoutMillis, listener(calls)));
        sessions.add(session);
        return session;
    }

    protected static ZooKeeper.Listener listener(List<String> calls) {
        return new ZooKeeper.Listener() {
            @Override
            public void onSuspended() {
                calls.add("suspended");
            }

            @Override
            public void onReconnected() {
                calls.add("reconnected");
            }

            @Override
            public void onLost() {
                calls.add("lost");
            }
        };
    }

    protected static Op create(String path) {
        return new Op.Create(path, "", false);
    }

    protected Optional<Znode> read(String path) {
        return await(() -> zooKeeper.read(path));
    }

    protected void write(Op... ops) {
        await(() -> zooKeeper.write(List.of(ops)));
    }

    protected void watch(String path, Runnable onChange) {
        await(() -> {
            zooKeeper.watch(path, onChange);
            return CompletableFuture.completedFuture(path);
        });
    }

    protected <T> ZooKeeperException failureOf(Supplier<CompletableFuture<T>> call) {
        Throwable thrown = catchThrowable(() -> await(call));
        assertThat(thrown).as("the request should have failed").isNotNull();
        return (ZooKeeperException) Failures.cause(thrown);
    }

    private void assertSecondStepFails(Op second, Kind kind) {
        ZooKeeperException failure =
                failureOf(() -> zooKeeper.write(List.of(create("/first"), second, create("/third"))));

        assertThat(failure.kind()).as("%s", second).isEqualTo(kind);
        assertThat(failure.step()).as("%s", second).isEqualTo(1);
        assertThat(read("/first")).isEmpty();
    }
}
