package dev.logwright.lab.demo;

import dev.logwright.clients.Consumer;
import dev.logwright.clients.ConsumerRecord;
import dev.logwright.clients.Deserializer;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import dev.logwright.clients.Serializer;
import dev.logwright.clients.avro.SchemaException;
import dev.logwright.clients.avro.SchemaRegistry;
import dev.logwright.clients.mirror.Mirror;
import dev.logwright.clients.mirror.MirrorSettings;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;

/** Two things that are built on the public clients: Avro, and a mirror. Each cluster is one real broker. */
final class DataScenes {
    private static final TopicPartition PAYMENTS = new TopicPartition("payments", 0);
    private static final Schema OLD = payment().requiredLong("cents").endRecord();
    private static final Schema NEW = payment()
            .requiredLong("cents")
            .name("currency")
            .type()
            .stringType()
            .stringDefault("EUR")
            .endRecord();

    private final Narrator narrator;
    private final Map<String, String> source;
    private final Map<String, String> target;

    private DataScenes(Narrator narrator, RunningServer source, RunningServer target) {
        this.narrator = narrator;
        this.source = Map.of("bootstrap.servers", source.address().toString());
        this.target = Map.of("bootstrap.servers", target.address().toString());
    }

    static void run(Narrator narrator, Path scratch) {
        try (RunningServer source = start(scratch.resolve("source"));
                RunningServer target = start(scratch.resolve("target"))) {
            var scenes = new DataScenes(narrator, source, target);
            scenes.schemas();
            scenes.mirroring();
        }
    }

    private void schemas() {
        narrator.heading("Schemas that change");
        narrator.say("On a real broker now, an old program and a new one each write a payment. The new schema has"
                + " a currency, whose default is EUR.");
        write(new GenericRecordBuilder(OLD).set("cents", 1250L).build());
        write(new GenericRecordBuilder(NEW)
                .set("cents", 900L)
                .set("currency", "JPY")
                .build());
        List<String> asOld = read(source, OLD);
        List<String> asNew = read(source, NEW);
        narrator.table(
                List.of("written by", "the old program reads", "the new one reads"),
                List.of(
                        List.of("the old", asOld.get(0), asNew.get(0)),
                        List.of("the new", asOld.get(1), asNew.get(1))));
        narrator.say("A third program wants the cents as text.");
        try (var registry = new SchemaRegistry(source)) {
            registry.register(
                    "payments-value", payment().requiredString("cents").endRecord());
            narrator.say("Its schema is accepted.");
        } catch (SchemaException e) {
            narrator.say("%s", e.getMessage());
        }
    }

    private void mirroring() {
        narrator.heading("A copy in another cluster");
        narrator.say("A mirror copies the payments and their schemas to a second cluster, and stops. One more payment"
                + " is made, and it runs again.");
        List<?> first = mirror(1);
        write(new GenericRecordBuilder(OLD).set("cents", 40L).build());
        narrator.table(List.of("run", "records copied", "payments in the copy"), List.of(first, mirror(2)));
    }

    private List<?> mirror(int run) {
        List<String> topics = List.of(PAYMENTS.topic(), "_logwright_schemas");
        var settings = new MirrorSettings("demo", source, target, topics, null, -1, 1000, 5000, false);
        long copied = Mirror.run(settings, /* once= */ true, () -> false, news -> {});
        return List.of(run, copied, read(target, NEW).size());
    }

    private void write(GenericRecord payment) {
        try (var registry = new SchemaRegistry(source);
                var producer = new Producer<>(source, Serializer.string(), registry.valueSerializer())) {
            producer.send(new ProducerRecord<>(PAYMENTS.topic(), payment)).join();
        }
    }

    private static List<String> read(Map<String, String> cluster, Schema schema) {
        try (var registry = new SchemaRegistry(cluster);
                var consumer = new Consumer<>(cluster, Deserializer.string(), registry.deserializer(schema))) {
            consumer.assign(List.of(PAYMENTS));
            consumer.seek(PAYMENTS, 0);
            long end = consumer.endOffsets(List.of(PAYMENTS)).getOrDefault(PAYMENTS, 0L);
            var payments = new ArrayList<String>();
            while (payments.size() < end) {
                int before = payments.size();
                for (ConsumerRecord<String, GenericRecord> record : consumer.poll(Duration.ofSeconds(30))) {
                    payments.add(String.valueOf(record.value()));
                }
                if (payments.size() == before) {
                    throw new IllegalStateException("the consumer got " + before + " of " + end + " payments");
                }
            }
            return payments;
        }
    }

    private static SchemaBuilder.FieldAssembler<Schema> payment() {
        return SchemaBuilder.record("Payment").fields();
    }

    private static RunningServer start(Path disk) {
        return RunningServer.start(
                new ServerSettings(Map.of("listeners", "PLAINTEXT://127.0.0.1:0", "log.dirs", disk.toString())));
    }
}
