package dev.logwright.simulator.random;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.GroupCalls;
import dev.logwright.simulator.TransactionCalls;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.world.Content;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetCommit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The producers of one transactional id. They commit, abort, oversleep their timeouts, and go on as zombies after a
 * successor has started. Some transactions also move a group's offset to their own number.
 */
final class Transacting implements Workload {
    private static final int RETRY_MILLIS = 60;

    /** One request of a transaction. */
    private interface Step {
        CompletableFuture<ErrorCode> take();
    }

    private final Scene scene;
    private final String id;
    private final GroupCalls group;
    private final TopicPartition input;
    private final Records records;
    private final int timeoutMillis;
    private final int longestPause;
    private int started;
    private int running;
    private long transactions;

    Transacting(Scene scene, String id) {
        this.scene = scene;
        this.id = id;
        TransactionCalls.home(scene.cluster);
        group = new GroupCalls(scene.cluster, id);
        input = scene.plain.get(0);
        records = new Records(scene, id);
        timeoutMillis = scene.dice.between(500, 3_000);
        longestPause = scene.dice.spread(100, 800);
        new Producer().start();
    }

    @Override
    public boolean isIdle() {
        return running == 0;
    }

    @Override
    public void finish() {
        scene.cluster.await(group.fetchStable(group.coordinator(), input));
    }

    private final class Producer {
        private final String host = id + "-" + ++started;
        private final TransactionCalls calls = new TransactionCalls(scene.cluster, host, id, timeoutMillis);

        void start() {
            running++;
            takeNewEpoch();
        }

        /** The only safe way on after an unknown outcome: the request may still arrive, and join the next transaction. */
        private void takeNewEpoch() {
            send(calls::init, error -> {
                if (error == ErrorCode.NONE) {
                    askForTheOffset();
                    transact();
                } else if (error == ErrorCode.INVALID_PRODUCER_EPOCH) {
                    retire();
                } else {
                    later(RETRY_MILLIS, this::takeNewEpoch);
                }
            });
        }

        /** Even the newest can be fenced, by an older one whose first request was slow. */
        private void retire() {
            note("is fenced");
            running--;
            if (running == 0) {
                new Producer().start();
            }
        }

        private void transact() {
            Deque<Step> steps = new ArrayDeque<>();
            for (int i = scene.dice.between(1, 3); i > 0; i--) {
                addWrite(steps);
            }
            if (scene.dice.chance(0.5)) {
                long offset = ++transactions;
                steps.add(() -> calls.addOffsets(id));
                steps.add(() -> calls.commitOffset(id, OffsetCommit.NO_GENERATION, "", input, offset));
            }
            if (scene.dice.chance(0.15)) {
                steps.add(this::stall);
                if (scene.dice.chance(0.5)) {
                    addWrite(steps);
                }
            }
            boolean commit = scene.dice.chance(0.7);
            steps.add(() -> calls.end(commit));
            later(scene.dice.between(1, longestPause), () -> takeAll(steps));
        }

        private void addWrite(Deque<Step> steps) {
            TopicPartition partition = scene.dice.pick(scene.dice.chance(0.3) ? scene.compacted : scene.partitions);
            List<Content> batch = Stream.generate(() -> records.nextFor(partition))
                    .limit(scene.dice.between(1, 4))
                    .toList();
            steps.add(() -> calls.add(partition));
            steps.add(() -> calls.produce(partition, batch));
        }

        private CompletableFuture<ErrorCode> stall() {
            int millis = scene.dice.spread(50, 2 * timeoutMillis);
            note("stalls for " + millis + " ms in a transaction");
            if (scene.dice.chance(0.5)) {
                new Producer().start();
            }
            var awake = new CompletableFuture<ErrorCode>();
            scene.world.after(millis, () -> awake.complete(ErrorCode.NONE));
            return awake;
        }

        private void takeAll(Deque<Step> steps) {
            if (steps.isEmpty()) {
                askForTheOffset();
                transact();
                return;
            }
            send(steps.remove(), error -> {
                if (error == ErrorCode.NONE) {
                    later(0, () -> takeAll(steps));
                } else {
                    note("gets " + error + ", and asks for a new epoch");
                    later(RETRY_MILLIS, this::takeNewEpoch);
                }
            });
        }

        private void send(Step step, Consumer<ErrorCode> then) {
            var unused = step.take().thenAccept(error -> {
                if (TransactionCalls.meansNotYet(error)) {
                    later(RETRY_MILLIS, () -> send(step, then));
                } else {
                    scene.world.after(0, () -> then.accept(error));
                }
            });
        }

        /** The checks overhear the answer. */
        private void askForTheOffset() {
            scene.world.decisions().leaderOf(group.home()).ifPresent(leader -> {
                var unused = group.fetchStable(scene.world.broker(leader), input);
            });
        }

        /** At the end of the run it just stops, and leaves its transaction to time out. */
        private void later(int millis, Runnable action) {
            scene.world.after(millis, () -> {
                if (scene.isOver()) {
                    running--;
                } else {
                    action.run();
                }
            });
        }

        private void note(String text) {
            scene.cluster.trace().add(Kind.CLIENT, host, text);
        }
    }
}
