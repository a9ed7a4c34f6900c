package dev.logwright.semantics.coordinator;

import static dev.logwright.wire.ErrorCode.CONCURRENT_TRANSACTIONS;
import static dev.logwright.wire.ErrorCode.INVALID_PRODUCER_EPOCH;
import static dev.logwright.wire.ErrorCode.INVALID_PRODUCER_ID_MAPPING;
import static dev.logwright.wire.ErrorCode.INVALID_TXN_STATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.Refusal;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class TransactionRuleTest {
    enum Step {
        ADD_A,
        ADD_B,
        COMMIT,
        ABORT,
        WRITE_MARKERS
    }

    private static final Identity OWNER = new Identity(7, (short) 3);
    private static final TopicPartition A = new TopicPartition("a", 0);
    private static final TopicPartition B = new TopicPartition("b", 0);
    private static final Transaction EMPTY = Transaction.fresh(OWNER, Identity.NONE, 1_000, 10);
    private static final Transaction ONGOING = EMPTY.ongoing(new TreeSet<>(List.of(A)), 20);
    private static final Transaction COMMITTING = ONGOING.decided(true, 30);
    private static final Transaction ABORTING = ONGOING.decided(false, 30);
    private static final Transaction COMMITTED = COMMITTING.completed(40);
    private static final Transaction ABORTED = ABORTING.completed(40);

    @Test
    void theFirstPartitionBeginsATransaction() {
        for (Transaction idle : List.of(EMPTY, COMMITTED, ABORTED)) {
            assertThat(TransactionRule.add(idle, OWNER, List.of(B), 50))
                    .isEqualTo(idle.ongoing(new TreeSet<>(List.of(B)), 50));
        }
    }

    @Test
    void laterPartitionsJoinThoseThatItHas() {
        assertThat(TransactionRule.add(ONGOING, OWNER, List.of(B), 50).partitions())
                .containsExactly(A, B);
        assertThat(TransactionRule.add(ONGOING, OWNER, List.of(A, B), 50).partitions())
                .containsExactly(A, B);
    }

    @Test
    void addingAPartitionAgainChangesNothing() {
        assertThat(TransactionRule.add(ONGOING, OWNER, List.of(A), 50)).isEqualTo(ONGOING);
    }

    @Test
    void evenARequestWithNoPartitionsBeginsATransaction() {
        assertThat(TransactionRule.add(COMMITTED, OWNER, List.of(), 50).status())
                .as("only a transaction that is ongoing already is left as it is")
                .isEqualTo(Status.ONGOING);
    }

    @Test
    void theNextTransactionWaitsForTheLastOnesMarkers() {
        assertRefused(CONCURRENT_TRANSACTIONS, () -> TransactionRule.add(COMMITTING, OWNER, List.of(A), 50));
        assertRefused(CONCURRENT_TRANSACTIONS, () -> TransactionRule.add(ABORTING, OWNER, List.of(B), 50));
    }

    @Test
    void anOpenTransactionIsDecidedAsAsked() {
        assertThat(TransactionRule.end(ONGOING, OWNER, true, 30)).isEqualTo(COMMITTING);
        assertThat(TransactionRule.end(ONGOING, OWNER, false, 30)).isEqualTo(ABORTING);
    }

    @Test
    void aDecisionCanBeRepeated() {
        assertThat(TransactionRule.end(COMMITTED, OWNER, true, 50)).isEqualTo(COMMITTED);
        assertThat(TransactionRule.end(ABORTED, OWNER, false, 50)).isEqualTo(ABORTED);
        assertRefused(CONCURRENT_TRANSACTIONS, () -> TransactionRule.end(COMMITTING, OWNER, true, 50));
        assertRefused(CONCURRENT_TRANSACTIONS, () -> TransactionRule.end(ABORTING, OWNER, false, 50));
    }

    @Test
    void aDecisionCannotBeChangedNorMadeAboutNothing() {
        for (Transaction state : List.of(EMPTY, ABORTING, ABORTED)) {
            assertRefused(INVALID_TXN_STATE, () -> TransactionRule.end(state, OWNER, true, 50));
        }
        for (Transaction state : List.of(EMPTY, COMMITTING, COMMITTED)) {
            assertRefused(INVALID_TXN_STATE, () -> TransactionRule.end(state, OWNER, false, 50));
        }
    }

    @Test
    void anyoneButTheOwnerIsRefusedBeforeAnythingElse() {
        TransactionRule.requireOwner(ONGOING, OWNER);
        var strangers = List.of(
                new Identity(8, (short) 3),
                new Identity(8, (short) 2),
                new Identity(7, (short) 2),
                new Identity(7, (short) 4));
        for (Transaction state : List.of(EMPTY, ONGOING, COMMITTING, COMMITTED)) {
            for (Identity sender : strangers) {
                ErrorCode error = sender.producerId() == 7 ? INVALID_PRODUCER_EPOCH : INVALID_PRODUCER_ID_MAPPING;
                assertRefused(error, () -> TransactionRule.requireOwner(state, sender));
                assertRefused(error, () -> TransactionRule.add(state, sender, List.of(A), 50));
                assertRefused(error, () -> TransactionRule.end(state, sender, true, 50));
            }
        }
    }

    @Property
    void everyPartitionThatWasAddedGetsTheMarkerThatTheProducerWasPromised(@ForAll @Size(max = 15) List<Step> steps) {
        Transaction state = EMPTY;
        var written = new TreeSet<TopicPartition>();
        Step promised = null;
        for (Step step : steps) {
            try {
                if (step == Step.ADD_A || step == Step.ADD_B) {
                    TopicPartition partition = step == Step.ADD_A ? A : B;
                    state = TransactionRule.add(state, OWNER, List.of(partition), 50);
                    assertThat(promised == null || written.isEmpty())
                            .as("nothing joins a decided transaction")
                            .isTrue();
                    promised = null;
                    written.add(partition);
                } else if (step != Step.WRITE_MARKERS) {
                    state = TransactionRule.end(state, OWNER, step == Step.COMMIT, 50);
                    assertThat(promised).as("an earlier promise").isIn(null, step);
                    promised = step;
                } else if (state.status().isPreparing()) {
                    assertThat(state.partitions())
                            .as("the partitions that get markers")
                            .isEqualTo(written);
                    assertThat(state.status() == Status.PREPARE_COMMIT).isEqualTo(promised == Step.COMMIT);
                    state = state.completed(50);
                    written.clear();
                }
            } catch (Refusal refusal) {
                assertThat(state.status())
                        .as("an open transaction refuses its owner nothing")
                        .isNotEqualTo(Status.ONGOING);
            }
        }
    }

    private static void assertRefused(ErrorCode error, ThrowingCallable request) {
        assertThatThrownBy(request, "it is refused with %s", error)
                .isInstanceOfSatisfying(
                        Refusal.class, refusal -> assertThat(refusal.error()).isEqualTo(error));
    }
}
