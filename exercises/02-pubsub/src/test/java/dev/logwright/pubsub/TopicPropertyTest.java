package dev.logwright.pubsub;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.testkit.Seed;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** What a {@link Topic} promises about place and order, as a property. */
class TopicPropertyTest {
    @Property(tries = 300)
    void aTopicKeepsEveryMessageAndEachKeyInOrder(
            @ForAll @IntRange(min = 1, max = 5) int partitionCount, @ForAll("messages") List<Message> published) {
        var topic = new Topic(partitionCount, new StickyPartitioner(new Random(Seed.value()), 2));
        published.forEach(topic::publish);
        List<List<Message>> partitions = contentsOf(topic);

        assertThat(partitions)
                .as("the topic has the partitions that were asked for")
                .hasSize(partitionCount);
        checkPromises(published, partitions);
    }

    /**
     * Fails unless the topic kept its promises.
     *
     * @param published every message, in the order in which it was published
     * @param partitions what each partition holds now, in offset order
     */
    private static void checkPromises(List<Message> published, List<List<Message>> partitions) {
        throw new UnsupportedOperationException("not written yet: TopicPropertyTest.checkPromises");
    }

    /** Returns the messages that have this key, in the order given. */
    static List<Message> withKey(String key, List<Message> messages) {
        return messages.stream().filter(message -> key.equals(message.key())).toList();
    }

    /** Few keys and few values, so that both repeat often. */
    @Provide
    Arbitrary<List<Message>> messages() {
        Arbitrary<String> keys = Arbitraries.of("a", "b", "c", "").injectNull(0.2);
        return Combinators.combine(keys, Arbitraries.of("1", "2", "3"))
                .as(Message::new)
                .list()
                .ofMaxSize(20);
    }

    private static List<List<Message>> contentsOf(Topic topic) {
        List<List<Message>> partitions = new ArrayList<>();
        for (int partition = 0; partition < topic.partitionCount(); partition++) {
            List<LogEntry> entries = topic.partition(partition).read(0, Integer.MAX_VALUE);
            partitions.add(entries.stream().map(LogEntry::message).toList());
        }
        return partitions;
    }
}
