package dev.logwright.clients.avro;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

class SchemaEvolutionTest {
    private static final Schema PLAIN = order("id:long");
    private static final Schema OPTIONAL_NOTE = order("id:long note:string=''");
    private static final Schema REQUIRED_NOTE = order("id:long note:string");
    private static final String NO_NOTE = "Order.note is not written and has no default";

    @Test
    void theFirstSchemaIsAlwaysAccepted() {
        assertThat(SchemaEvolution.objection(List.of(), REQUIRED_NOTE)).isEmpty();
    }

    @Test
    void aFieldWithADefaultMayComeAndGo() {
        assertThat(SchemaEvolution.objection(List.of(PLAIN), OPTIONAL_NOTE)).isEmpty();
        assertThat(SchemaEvolution.objection(List.of(OPTIONAL_NOTE), PLAIN)).isEmpty();
    }

    @Test
    void aNewReaderMustBeAbleToReadOldRecords() {
        assertThat(SchemaEvolution.objection(List.of(PLAIN), REQUIRED_NOTE).orElse("no objection"))
                .as("old records have no note, and the candidate has no default for it")
                .contains(NO_NOTE);
    }

    @Test
    void anOldReaderMustBeAbleToReadNewRecords() {
        assertThat(SchemaEvolution.objection(List.of(REQUIRED_NOTE), PLAIN).orElse("no objection"))
                .as("new records have no note, and the old schema has no default for it")
                .contains(NO_NOTE);
    }

    @Test
    void everySchemaInUseCountsWhateverItsAge() {
        Schema numberedNote = order("id:long note:int=0");

        assertThat(SchemaEvolution.objection(List.of(OPTIONAL_NOTE, PLAIN), numberedNote))
                .as("the oldest schema wrote the note as a string")
                .isPresent();
        assertThat(SchemaEvolution.objection(List.of(PLAIN, OPTIONAL_NOTE), numberedNote))
                .as("the newest schema wrote the note as a string")
                .isPresent();
    }

    @Test
    void aNewReaderFillsInItsDefault() throws IOException {
        GenericRecord read = SchemaEvolution.read(OPTIONAL_NOTE, PLAIN, bytes(PLAIN, 17L));

        assertThat(read).isEqualTo(record(OPTIONAL_NOTE, 17L, ""));
    }

    @Test
    void anOldReaderPassesOverAFieldThatItDoesNotKnow() throws IOException {
        Schema noteFirst = order("note:string='' id:long");

        GenericRecord read = SchemaEvolution.read(PLAIN, noteFirst, bytes(noteFirst, "gift", 17L));

        assertThat(read).isEqualTo(record(PLAIN, 17L));
    }

    @Test
    void eachReadGivesARecordOfItsOwn() throws IOException {
        GenericRecord first = SchemaEvolution.read(PLAIN, PLAIN, bytes(PLAIN, 1L));
        GenericRecord second = SchemaEvolution.read(PLAIN, PLAIN, bytes(PLAIN, 2L));

        assertThat(List.of(first, second)).containsExactly(record(PLAIN, 1L), record(PLAIN, 2L));
    }

    @Property(tries = 150)
    void whateverIsAcceptedReadsAndIsReadByAllTheOthers(@ForAll("changes") List<String> changes) throws IOException {
        List<Schema> inUse = new ArrayList<>();
        for (String fields : changes) {
            Schema candidate = order(fields);
            List<String> mismatches = inUse.stream()
                    .flatMap(other -> Stream.of(Mismatch.find(other, candidate), Mismatch.find(candidate, other)))
                    .flatMap(Optional::stream)
                    .toList();
            Optional<String> objection = SchemaEvolution.objection(List.copyOf(inUse), candidate);
            if (mismatches.isEmpty()) {
                assertThat(objection)
                        .as("'%s' fits all that was accepted before it", fields)
                        .isEmpty();
                inUse.add(candidate);
            } else {
                assertThat(objection.orElse("no objection"))
                        .as("'%s' does not fit", fields)
                        .containsAnyOf(mismatches.toArray(String[]::new));
            }
        }
        for (Schema writer : inUse) {
            byte[] body = bytes(
                    writer,
                    writer.getFields().stream().map(SchemaEvolutionTest::sample).toArray());
            for (Schema reader : inUse) {
                Object[] expected = reader.getFields().stream()
                        .map(field -> writer.getField(field.name()) == null ? field.defaultVal() : sample(field))
                        .toArray();
                assertThat(SchemaEvolution.read(reader, writer, body)).isEqualTo(record(reader, expected));
            }
        }
    }

    @Provide
    Arbitrary<List<String>> changes() {
        return Arbitraries.of(
                        "id:long",
                        "id:int",
                        "id:long note:string",
                        "id:long note:string=''",
                        "note:string='none' id:long",
                        "id:long note:int=0",
                        "count:int=1 id:long",
                        "id:long count:long=1 note:string=''")
                .list()
                .ofMaxSize(6);
    }

    private static Object sample(Schema.Field field) {
        return switch (field.schema().getType()) {
            case LONG -> 17L;
            case INT -> 3;
            default -> "gift";
        };
    }

    /** Takes fields such as {@code id:long note:string=''}. */
    private static Schema order(String fields) {
        List<String> json = Stream.of(fields.split(" ", -1))
                .map(field -> field.split("[:=]", -1))
                .map(parts -> "{'name': '" + parts[0] + "', 'type': '" + parts[1] + "'"
                        + (parts.length > 2 ? ", 'default': " + parts[2] : "") + "}")
                .toList();
        return new Schema.Parser()
                .parse(("{'type': 'record', 'name': 'Order', 'fields': " + json + "}").replace('\'', '"'));
    }

    private static GenericRecord record(Schema schema, Object... values) {
        var record = new GenericData.Record(schema);
        for (int i = 0; i < values.length; i++) {
            record.put(i, values[i]);
        }
        return record;
    }

    private static byte[] bytes(Schema schema, Object... values) {
        return AvroMessage.of(record(schema, values), 0).body();
    }
}
