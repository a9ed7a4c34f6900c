package dev.logwright.clients.avro;

import static dev.logwright.clients.avro.Schemas.field;
import static dev.logwright.clients.avro.Schemas.order;
import static dev.logwright.clients.avro.Schemas.orderOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BodyCheckTest {
    private static final Schema EVERYTHING = order(String.join(
            ",",
            field("a", "['null', 'boolean', 'int', 'long', 'float', 'double']"),
            field("b", "{'type': 'array', 'items': 'string'}"),
            field("c", "{'type': 'map', 'values': 'bytes'}"),
            field("d", "{'type': 'enum', 'name': 'E', 'symbols': ['A', 'B']}"),
            field("e", "{'type': 'fixed', 'name': 'F', 'size': 3}")));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'string' | feffffff0741 | announces a value of 1073741823 bytes
            'bytes' | 01 | announces a value of -1 bytes
            {'type': 'array', 'items': 'long'} | feffffff07 | counts more items than it can hold
            {'type': 'array', 'items': 'null'} | feffffff0700 | counts more items than it can hold
            {'type': 'map', 'values': 'null'} | ffffffffffffffffff01 | counts more items than it can hold
            {'type': 'array', 'items': 'int'} | 01040200 | gives a wrong size for a block of items
            ['null', 'int'] | 04 | picks none of a value's 2 alternatives
            'long' | 80 | ends in the middle of a value
            'int' | ffffffffffff | has a malformed number
            'int' | 0202 | goes on after the last field
            """)
    void damageIsNamedBeforeAnythingIsBuilt(String type, String body, String fault) {
        assertThatExceptionOfType(SchemaException.class)
                .isThrownBy(() -> BodyCheck.check(orderOf(type), HexFormat.of().parseHex(body)))
                .withMessageContaining(fault);
    }

    @Test
    void aRecordCannotNestUntilTheStackEnds() {
        byte[] body = new byte[100_000];
        Arrays.fill(body, (byte) 2);

        assertThatExceptionOfType(SchemaException.class)
                .isThrownBy(() -> BodyCheck.check(orderOf("['null', 'Order']"), body))
                .withMessageContaining("nests more than 200 deep");
    }

    @Property(tries = 500)
    void whatPassesCanBeDecoded(@ForAll long seed, @ForAll @IntRange(max = 999) int place, @ForAll byte damage)
            throws IOException {
        var record =
                (GenericRecord) new RandomData(EVERYTHING, 1, seed).iterator().next();
        byte[] body = AvroMessage.of(record, 0).body();
        BodyCheck.check(EVERYTHING, body);

        body[place % body.length] = damage;
        try {
            BodyCheck.check(EVERYTHING, body);
        } catch (SchemaException refused) {
            return;
        }
        assertThat(GenericData.get().validate(EVERYTHING, SchemaEvolution.read(EVERYTHING, EVERYTHING, body)))
                .isTrue();
    }
}
