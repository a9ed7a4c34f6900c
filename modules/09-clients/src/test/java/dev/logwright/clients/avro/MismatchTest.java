package dev.logwright.clients.avro;

import static dev.logwright.clients.avro.Schemas.field;
import static dev.logwright.clients.avro.Schemas.order;
import static dev.logwright.clients.avro.Schemas.orderOf;
import static dev.logwright.clients.avro.Schemas.record;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MismatchTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'int' | 'long' | is written as long and read as int
            'string' | ['null', 'string'] | is written as null and read as string
            ['null', 'int'] | ['null', 'string'] | is written as string and read as union[null, int]
            {'type': 'map', 'values': 'int'} | {'type': 'map', 'values': 'string'} | is written as string and read as int
            {'type': 'fixed', 'name': 'F', 'size': 4} | {'type': 'fixed', 'name': 'F', 'size': 8} | is written as 8 bytes and read as 4
            {'type': 'enum', 'name': 'E', 'symbols': ['A']} | {'type': 'enum', 'name': 'E', 'symbols': ['A', 'B']} | has no symbol or default for [B]
            ['null', {'type': 'long', 'logicalType': 'timestamp-micros'}] | {'type': 'long', 'logicalType': 'timestamp-millis'} | is written as timestamp-millis and read as timestamp-micros
            {'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 3} | {'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 2} | is written as decimal(9, 2) and read as decimal(9, 3)
            """)
    void theReasonNamesTheField(String reader, String writer, String reason) {
        assertThat(Mismatch.find(orderOf(reader), orderOf(writer))).contains("Order.x " + reason);
    }

    @Test
    void theReasonIsFoundInsideAnOptionalRecord() {
        String before = "['null', " + record("Address", field("city", "'string'")) + "]";
        String after = "['null', " + record("Address", field("city", "'string'") + "," + field("zip", "'int'")) + "]";

        assertThat(Mismatch.find(orderOf(after), orderOf(before)))
                .contains("Order.x.zip is not written and has no default");
        assertThat(Mismatch.find(orderOf(before), orderOf(after))).isEmpty();
    }

    @Test
    void recordsThatContainEachOtherAreComparedOnce() {
        String line = record("Line", field("order", "['null', 'Order']") + "," + field("count", "'N'"));
        String fields = field("line", "['null', " + line + "]") + "," + field("id", "'N'");

        assertThat(Mismatch.find(order(fields.replace("N", "long")), order(fields.replace("N", "int"))))
                .isEmpty();
        assertThat(Mismatch.find(order(fields.replace("N", "int")), order(fields.replace("N", "long"))))
                .hasValueSatisfying(reason -> assertThat(reason).endsWith("is written as long and read as int"));
    }
}
