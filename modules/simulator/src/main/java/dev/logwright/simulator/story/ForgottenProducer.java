package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.RETRIES_ARE_STORED_ONCE;

import dev.logwright.simulator.world.Content;
import dev.logwright.wire.message.DeleteRecords;
import java.util.List;

/** What a broker knows of a producer comes from its records, and must not go with them: see KIP-360. */
final class ForgottenProducer extends Story {
    private static final long PRODUCER_ID = 42;

    ForgottenProducer() {
        super(
                "forgotten-producer",
                "Every replica remembers each producer's last five batches, even after they have been deleted.",
                RETRIES_ARE_STORED_ONCE);
    }

    @Override
    void tell(Stage stage) {
        stage.say("An idempotent producer writes a payment, and never hears that it was stored.");
        sendPayment(stage);

        stage.say("A consumer reads it, and has it deleted, as Kafka Streams does with its own topics.");
        stage.cluster.read(stage.orders);
        var upToTheEnd = new DeleteRecords.PartitionRequest(0, DeleteRecords.HIGH_WATERMARK);
        var topic = new DeleteRecords.TopicRequest(stage.orders.topic(), List.of(upToTheEnd));
        stage.cluster.await(stage.cluster
                .caller()
                .call(stage.one, DeleteRecords.API, new DeleteRecords.Request(List.of(topic), 2_000)));

        stage.say("Broker 2 restarts, and is then elected. Its log holds nothing from this producer.");
        stage.two.kill();
        stage.cluster.start(stage.two);
        stage.awaitInSync(stage.one, stage.two, stage.three);
        stage.one.kill();
        stage.awaitLeader(stage.two);

        stage.say("The producer tries again.");
        sendPayment(stage);
    }

    private static void sendPayment(Stage stage) {
        var payment = List.of(new Content(null, "pay 10"));
        var answer = stage.cluster.await(stage.cluster
                .caller()
                .produce(stage.cluster.leader(stage.orders), stage.orders, payment, PRODUCER_ID, 0));
        answer.ifPresent(
                got -> stage.say("The leader answers " + got.error() + ", at offset " + got.baseOffset() + "."));
    }
}
