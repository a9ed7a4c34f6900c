package dev.logwright.simulator.story;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.CommittedReader;
import dev.logwright.simulator.SimulatedCluster;
import dev.logwright.simulator.TransactionCalls;
import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.world.Content;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A transactional producer for a story. Each method waits for its answer, and puts that in the trace. */
final class Clerk {
    private static final int TRANSACTION_TIMEOUT_MILLIS = 30_000;
    private static final int RETRY_MILLIS = 50;
    private static final int MOST_TRIES = 200;

    final String host = "clerk";
    private final Stage stage;
    private final TransactionCalls calls;

    /** Broker 3 is its coordinator, and broker 2 is next in line. */
    Clerk(Stage stage) {
        this.stage = stage;
        SimulatedCluster cluster = stage.cluster;
        stage.say("A clerk writes in transactions. Broker 3 is its coordinator.");
        TopicPartition home = TransactionCalls.home(cluster);
        cluster.trace().mute(home.topic());
        cluster.reassign(home, List.of(stage.three.id(), stage.two.id(), stage.one.id()));
        cluster.checks().awaitRecovery();
        cluster.electPreferredLeaders();
        cluster.checks().awaitRecovery();
        calls = new TransactionCalls(cluster, host, host, TRANSACTION_TIMEOUT_MILLIS);
        insist(calls::init);
    }

    void write(TopicPartition partition, @Nullable String key, String value) {
        var record = new Content(key, value);
        insist(() -> calls.add(partition));
        note("writes " + record + " to " + partition, insist(() -> calls.produce(partition, List.of(record))));
    }

    /** Sends an offset with its transaction, for a member of a group. */
    void sendOffset(String group, int generation, String memberId, long offset) {
        insist(() -> calls.addOffsets(group));
        note(
                "sends offset " + offset + " for generation " + generation,
                insist(() -> calls.commitOffset(group, generation, memberId, stage.orders, offset)));
    }

    void commit() {
        note("commits", insist(() -> calls.end(true)));
    }

    void abort() {
        note("aborts", insist(() -> calls.end(false)));
    }

    /** Has a new reader at {@code read_committed} read all that it may. */
    void showCommitted(TopicPartition partition) {
        stage.waitAMoment();
        List<Content> records = new CommittedReader(stage.cluster, "reader", partition).readOn();
        stage.cluster.trace().add(Kind.CLIENT, "reader", partition, "finds " + records + " committed in " + partition);
    }

    private ErrorCode insist(Supplier<CompletableFuture<ErrorCode>> request) {
        ErrorCode answer = stage.cluster.await(request.get());
        for (int tries = 1; tries < MOST_TRIES && TransactionCalls.meansNotYet(answer); tries++) {
            stage.cluster.advance(RETRY_MILLIS);
            answer = stage.cluster.await(request.get());
        }
        return answer;
    }

    private void note(String request, ErrorCode answer) {
        stage.cluster
                .trace()
                .add(Kind.CLIENT, host, request + (answer == ErrorCode.NONE ? "" : ", and gets " + answer));
    }
}
