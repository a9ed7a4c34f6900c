package dev.logwright.clients.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.logwright.embedded.EmbeddedCluster;
import dev.logwright.embedded.WithCluster;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.message.BinaryMessageEncoder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@WithCluster
class SchemaRegistryTest {
    private static final Schema OLD = order().endRecord();
    private static final Schema NEW =
            order().name("currency").type().stringType().stringDefault("EUR").endRecord();
    private static final Schema STRICT = order().requiredString("currency").endRecord();
    private static final GenericRecord OLD_ORDER =
            new GenericRecordBuilder(OLD).set("id", 17L).build();
    private static final GenericRecord NEW_ORDER =
            new GenericRecordBuilder(NEW).set("id", 17L).set("currency", "JPY").build();

    private SchemaRegistry writers;
    private SchemaRegistry readers;

    @BeforeEach
    void connect(EmbeddedCluster cluster) {
        writers = new SchemaRegistry(Map.of("bootstrap.servers", cluster.bootstrapServers()));
        readers = new SchemaRegistry(Map.of("bootstrap.servers", cluster.bootstrapServers()));
    }

    @AfterEach
    void close() {
        writers.close();
        readers.close();
    }

    @Test
    @WithCluster
    void oldAndNewReadEachOtherEvenAfterTheBrokerIsKilled(EmbeddedCluster cluster) {
        byte[] older = writers.valueSerializer().serialize("orders", OLD_ORDER);
        assertThat(readers.deserializer(NEW).deserialize("orders", older))
                .hasToString("{\"id\": 17, \"currency\": \"EUR\"}");
        byte[] newer = writers.valueSerializer().serialize("orders", NEW_ORDER);
        cluster.kill(1);
        cluster.restart(1);

        assertThat(readers.deserializer(OLD).deserialize("orders", newer)).isEqualTo(OLD_ORDER);
        assertThat(readers.deserializer().deserialize("orders", newer)).isEqualTo(NEW_ORDER);
    }

    @Test
    void aMessageIsInAvrosOwnSingleObjectEncoding() throws IOException {
        ByteBuffer avros = new BinaryMessageEncoder<GenericRecord>(GenericData.get(), NEW).encode(NEW_ORDER);

        assertThat(ByteBuffer.wrap(writers.valueSerializer().serialize("standard", NEW_ORDER)))
                .isEqualTo(avros);
    }

    @Test
    void anIncompatibleChangeIsRefusedWithTheReasonForThatSubjectAlone() {
        writers.valueSerializer().serialize("refusing", OLD_ORDER);
        var strict = new GenericRecordBuilder(STRICT)
                .set("id", 1L)
                .set("currency", "JPY")
                .build();

        assertThatExceptionOfType(SchemaException.class)
                .isThrownBy(() -> readers.valueSerializer().serialize("refusing", strict))
                .withMessage("Could not register the schema Order for 'refusing-value': it cannot read what an earlier"
                        + " schema wrote, because Order.currency is not written and has no default.");
        assertThat(readers.keySerializer().serialize("refusing", strict)).isNotEmpty();
    }

    @Test
    @WithCluster(brokers = 3)
    void ofTwoConflictingSchemasRegisteredAtOnceExactlyOneIsAccepted() throws Exception {
        var threads = Executors.newFixedThreadPool(2);
        try {
            for (int round = 0; round < 20; round++) {
                String subject = "race-" + round;
                List<Callable<Boolean>> rivals =
                        List.of(() -> registers(writers, subject, OLD), () -> registers(readers, subject, STRICT));
                var outcomes = threads.invokeAll(rivals);
                boolean oldWon = outcomes.get(0).get();

                assertThat(outcomes.get(1).get()).isEqualTo(!oldWon);
                assertThat(registers(readers, subject, OLD)).isEqualTo(oldWon);
                assertThat(registers(writers, subject, STRICT)).isEqualTo(!oldWon);
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void bytesThatCannotBeReadAreExplained() {
        byte[] good = writers.valueSerializer().serialize("damaged", NEW_ORDER);
        byte[] unknown = good.clone();
        unknown[5]++;
        byte[] newer = good.clone();
        newer[1] = 2;

        assertUnreadable(NEW, new byte[0], "not in Avro's single-object encoding");
        assertUnreadable(NEW, "{\"id\": 17, \"total\": 3}".getBytes(UTF_8), "starts with [7b 22]");
        assertUnreadable(NEW, newer, "a newer version");
        assertUnreadable(NEW, unknown, "is not in this cluster's topic _logwright_schemas");
        assertUnreadable(NEW, Arrays.copyOf(good, good.length - 1), "announces a value of 3 bytes, with 2 bytes left");
        assertUnreadable(order().requiredInt("total").endRecord(), good, "Order.total is not written");
    }

    @Test
    void aRecordThatLacksAValueIsRefusedByName() {
        assertThatExceptionOfType(SchemaException.class)
                .isThrownBy(() -> writers.valueSerializer().serialize("lacking", new GenericData.Record(OLD)))
                .withMessageContainingAll("does not fit its own schema", "id");
    }

    @Test
    @WithCluster
    void schemasAreNotEntrustedToATopicThatWouldDeleteThem(EmbeddedCluster cluster) {
        cluster.createTopic(SchemaRegistry.TOPIC, 1);

        assertThatIllegalStateException()
                .isThrownBy(() -> writers.register("orders-value", OLD))
                .withMessageContaining("set its cleanup.policy to compact");
    }

    private void assertUnreadable(Schema reader, byte[] message, String reason) {
        assertThatExceptionOfType(SchemaException.class)
                .isThrownBy(() -> readers.deserializer(reader).deserialize("damaged", message))
                .withMessageStartingWith("Could not read a message of 'damaged': ")
                .withMessageContaining(reason);
    }

    private static boolean registers(SchemaRegistry registry, String subject, Schema schema) {
        try {
            registry.register(subject, schema);
            return true;
        } catch (SchemaException refused) {
            return false;
        }
    }

    private static SchemaBuilder.FieldAssembler<Schema> order() {
        return SchemaBuilder.record("Order").fields().requiredLong("id");
    }
}
