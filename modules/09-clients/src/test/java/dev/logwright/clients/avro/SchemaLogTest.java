package dev.logwright.clients.avro;

import static dev.logwright.clients.avro.Schemas.order;
import static dev.logwright.clients.avro.Schemas.orderOf;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SchemaLogTest {
    private static final SchemaEntry NUMBER = new SchemaEntry(false, "orders-value", orderOf("'int'"));
    private static final SchemaEntry TEXT = new SchemaEntry(false, "orders-value", orderOf("'string'"));

    @Test
    void theStoredFormatIsTheDocumentedOne() {
        assertThat(NUMBER.accepted().key()).matches("1/accepted/\\p{XDigit}{16}/\\p{XDigit}{16}/orders-value");
        assertThat(SchemaEntry.parse(NUMBER.key(), NUMBER.value())).isEqualTo(NUMBER);
    }

    @Test
    void ofTwoConflictingProposalsTheEarlierWins() {
        SchemaLog log = replay(NUMBER, TEXT, NUMBER);

        assertThat(log.objection(NUMBER)).isEmpty();
        assertThat(log.objection(TEXT)).isPresent();
        assertThat(log.objection(new SchemaEntry(false, "other-value", TEXT.schema())))
                .isEmpty();
    }

    @Test
    void theWinnerStandsWhenCompactionLeavesItsProposalBehindTheLosers() {
        SchemaLog log = replay(TEXT, NUMBER, NUMBER.accepted());

        assertThat(log.objection(NUMBER)).isEmpty();
        assertThat(log.objection(TEXT)).isPresent();
    }

    @Test
    void schemasThatDifferOnlyInADefaultBothCount() {
        var lenient = new SchemaEntry(true, "orders-value", order("{'name': 'x', 'type': 'int', 'default': 0}"));
        var withoutTheField = new SchemaEntry(false, "orders-value", order(""));

        assertThat(lenient.fingerprint()).isEqualTo(NUMBER.fingerprint());
        assertThat(replay(lenient).objection(withoutTheField)).isEmpty();
        assertThat(replay(lenient, NUMBER.accepted()).objection(withoutTheField))
                .isPresent();
    }

    @Test
    void aRecordThatIsNotUnderstoodStopsRegistrationUntilItIsDeleted() {
        SchemaLog log = replay(NUMBER.accepted());
        log.apply("2/accepted/new", "{}");
        assertThat(log.objection(NUMBER).orElseThrow()).contains("'2/accepted/new' is in format 2");
        assertThat(log.find(NUMBER.fingerprint())).contains(NUMBER.schema());

        log.apply("2/accepted/new", null);
        log.apply("", "hello");
        assertThat(log.objection(NUMBER).orElseThrow()).contains("was not written by a schema registry");

        log.apply("", null);
        assertThat(log.objection(NUMBER)).isEmpty();
    }

    private static SchemaLog replay(SchemaEntry... entries) {
        var log = new SchemaLog();
        for (SchemaEntry entry : entries) {
            log.apply(entry.key(), entry.value());
        }
        return log;
    }
}
