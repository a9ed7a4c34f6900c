package dev.logwright.groups;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.groups.GroupRecord.OfGeneration;
import dev.logwright.groups.GroupRecord.OfOffset;
import dev.logwright.pubsub.TopicPartition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class GroupStoreTest {
    private static final List<String> GROUPS = List.of("audit", "billing");

    @Test
    void anEmptyLogSaysNothing() {
        GroupStore store = replay();
        assertThat(offsets(store, "billing"))
                .as("the offsets of an unknown group")
                .isEqualTo("{}");
        assertThat(store.generation("billing")).as("its generation").isEqualTo(Optional.empty());
        assertThat(store.groupIds()).as("asking about a group does not make it").isEqualTo(Set.of());
        assertThat(store.sizeInBytes()).as("the size").isEqualTo(0);
    }

    @Test
    void eachGroupHasAnOffsetOfItsOwnInEachPartition() {
        GroupStore store = replay(commit("billing", 1, 20), commit("billing", 0, 10), commit("audit", 0, 3));
        assertThat(offsets(store, "billing")).as("billing's offsets").isEqualTo("{orders-0=10, orders-1=20}");
        assertThat(offsets(store, "audit")).as("audit's offsets").isEqualTo("{orders-0=3}");
    }

    @Test
    void theLastRecordWinsEvenIfItGoesBack() {
        GroupStore store = replay(
                commit("billing", 0, 50), generation("billing", 9), commit("billing", 0, 5), generation("billing", 1));
        assertThat(offsets(store, "billing"))
                .as("the group was reset from 50 to 5, by a coordinator whose clock was behind")
                .isEqualTo("{orders-0=5}");
        assertThat(store.generation("billing").map(Generation::id))
                .as("the log's order decides, not the generation's number")
                .isEqualTo(Optional.of(1));
    }

    @Test
    void aTombstoneRemovesItsOwnKeyAndNoOther() {
        GroupStore store = replay(
                commit("billing", 0, 10), commit("billing", 1, 20), generation("billing", 1), tombstone("billing", 0));
        assertThat(offsets(store, "billing"))
                .as("after the tombstone of orders-0")
                .isEqualTo("{orders-1=20}");
        store.apply(new OfGeneration("billing", null));
        assertThat(store.generation("billing"))
                .as("the generation, after its tombstone")
                .isEqualTo(Optional.empty());
        assertThat(offsets(store, "billing"))
                .as("the offsets, after the generation's tombstone")
                .isEqualTo("{orders-1=20}");
    }

    @Test
    void compactionMayLeaveATombstoneWithNothingBeforeIt() {
        GroupStore store = replay(tombstone("billing", 0), new OfGeneration("audit", null));
        assertThat(store.groupIds()).as("the groups").isEqualTo(Set.of());
        assertThat(store.sizeInBytes()).as("the size").isEqualTo(0);
    }

    @Test
    void aGroupIsListedForAsLongAsItHasAnything() {
        GroupStore store = replay(commit("billing", 0, 10), generation("audit", 1));
        store.groupIds().clear();
        assertThat(List.copyOf(store.groupIds()))
                .as("one has an offset and one a generation, whatever a caller does to the set")
                .isEqualTo(GROUPS);
        store.apply(tombstone("billing", 0));
        assertThat(store.groupIds()).as("billing's last offset is gone").isEqualTo(Set.of("audit"));
    }

    @Test
    void theSizeIsThatOfTheRecordsThatStillCount() {
        GroupStore store = replay(
                commit("billing", 0, 123_456),
                generation("billing", 3),
                commit("billing", 0, 7),
                generation("billing", 4));
        assertThat(store.sizeInBytes())
                .as("the size of the last two records")
                .isEqualTo(commit("billing", 0, 7).sizeInBytes()
                        + generation("billing", 4).sizeInBytes());
    }

    @Property(tries = 300)
    void aLogAndItsCompactedFormSayTheSame(@ForAll("logs") List<Entry> log) {
        var lastOfEachKey = new LinkedHashMap<String, Entry>();
        log.forEach(entry -> lastOfEachKey.put(entry.key(), entry));
        List<Entry> compacted = lastOfEachKey.values().stream()
                .filter(entry -> entry.value() > 0)
                .toList();

        GroupStore store = replay(log.stream().map(Entry::record).toArray(GroupRecord[]::new));

        var held = new ArrayList<Entry>();
        for (String group : GROUPS) {
            store.generation(group).ifPresent(generation -> held.add(new Entry(group, -1, generation.id())));
            store.offsets(group)
                    .forEach((partition, offset) ->
                            held.add(new Entry(group, partition.partition(), (int) offset.offset())));
        }
        assertThat(held).as("what the store holds").containsExactlyInAnyOrderElementsOf(compacted);
        assertThat(List.copyOf(store.groupIds()))
                .as("the groups")
                .isEqualTo(
                        compacted.stream().map(Entry::group).distinct().sorted().toList());
        assertThat(store.sizeInBytes())
                .as("the size")
                .isEqualTo(compacted.stream()
                        .mapToLong(entry -> entry.record().sizeInBytes())
                        .sum());
    }

    /** Partition -1 stands for the generation, and value 0 for a tombstone. */
    record Entry(String group, int partition, int value) {
        String key() {
            return group + (partition < 0 ? " generation" : " orders-" + partition);
        }

        GroupRecord record() {
            if (partition < 0) {
                return value == 0 ? new OfGeneration(group, null) : generation(group, value);
            }
            return value == 0 ? tombstone(group, partition) : commit(group, partition, value);
        }

        @Override
        public String toString() {
            return key() + " = " + (value == 0 ? "tombstone" : value);
        }
    }

    @Provide
    Arbitrary<List<Entry>> logs() {
        return Combinators.combine(Arbitraries.of(GROUPS), Arbitraries.of(0, 1, -1), Arbitraries.of(1, 0, 2, 30, 400))
                .as(Entry::new)
                .list()
                .ofMaxSize(25);
    }

    private static GroupStore replay(GroupRecord... log) {
        var store = new GroupStore();
        Stream.of(log).forEach(store::apply);
        return store;
    }

    /** Its time and its size both depend on the offset. */
    private static OfOffset commit(String group, int partition, long offset) {
        return new OfOffset(
                group,
                new TopicPartition("orders", partition),
                new CommittedOffset(offset, -1, "at " + offset, offset, new UUID(1, 1)));
    }

    private static OfOffset tombstone(String group, int partition) {
        return new OfOffset(group, new TopicPartition("orders", partition), null);
    }

    /** An even generation has no members. */
    private static OfGeneration generation(String group, int id) {
        List<Member> members = id % 2 == 0 ? List.of() : List.of(Members.dynamic("ann"));
        return new OfGeneration(group, new Generation(id, "consumer", "range", "ann", id, members));
    }

    private static String offsets(GroupStore store, String group) {
        var plain = new LinkedHashMap<TopicPartition, Long>();
        store.offsets(group).forEach((partition, committed) -> plain.put(partition, committed.offset()));
        return plain.toString();
    }
}
