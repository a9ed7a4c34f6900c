package dev.logwright.lab.demo;

import dev.logwright.runtime.real.RealRuntime;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;

/** Chapter 5: one broker on a real port, and then what its absence costs. */
final class BrokerDemo implements ChapterDemo {
    @Override
    public void run(DemoContext context) throws InterruptedException {
        Narrator narrator = context.narrator();
        Path disk = context.scratch().resolve("disk");
        narrator.title("Chapter 5: a broker");
        try (var runtime = new RealRuntime("demo")) {
            RunningServer broker = start(disk);
            Caller consumer;
            String running;
            try {
                var scenes = new BrokerScenes(narrator, runtime, broker.address());
                scenes.metadata();
                scenes.pipelining();
                scenes.validation();
                scenes.limits();
                scenes.longPolls();
                consumer = new Caller(runtime, broker.address());
                running = readOrders(consumer);
            } finally {
                broker.close(); // If a bug stopped the broker, this throws it in place of the client's timeout.
            }
            narrator.heading("What one broker cannot do");
            narrator.say("Survive its own death. A consumer asks for partition 0 of orders four times.");
            narrator.table(
                    List.of("the broker", "the consumer gets"),
                    List.of(
                            List.of("is running", running),
                            List.of("has stopped", readOrders(consumer)),
                            List.of("is back, with its disk", readOrdersFrom(disk, runtime)),
                            List.of(
                                    "is back, with a new disk",
                                    readOrdersFrom(context.scratch().resolve("new-disk"), runtime))));
            narrator.say("While it is down nobody can read or write, and what it acknowledged lasts only as long as one"
                    + " disk. The cure is copies on other brokers, which must first agree on who leads.");
        }
    }

    private static RunningServer start(Path disk) {
        return RunningServer.start(new ServerSettings(
                Map.of("broker.id", "1", "listeners", "PLAINTEXT://127.0.0.1:0", "log.dirs", disk.toString())));
    }

    private static String readOrdersFrom(Path disk, RealRuntime runtime) {
        try (RunningServer broker = start(disk)) {
            return readOrders(new Caller(runtime, broker.address()));
        }
    }

    private static String readOrders(Caller consumer) {
        try {
            Fetch.PartitionResponse orders = consumer.fetch(BrokerScenes.ORDERS, 0, Integer.MAX_VALUE, 0)
                    .join()
                    .get(0);
            int records = Caller.batchesIn(orders).stream()
                    .mapToInt(RecordBatch::recordCount)
                    .sum();
            return orders.error() == ErrorCode.NONE
                    ? records + " records"
                    : orders.error().name();
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException) {
                return "a broken connection";
            }
            throw e;
        }
    }
}
