package dev.logwright.pubsub;

import static dev.logwright.pubsub.Fixtures.topicOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.testkit.Seed;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The chapter's classes together: a bank's events, read by a ledger whose members come and go, and by an auditor. */
class PubSubCapstoneTest {
    private static final int PARTITIONS = 4;
    private static final int EVENTS = 2_000;
    private static final List<String> ACCOUNTS = List.of("alice", "bob", "carol", "dave", "erin", "frank");

    private final Random random = new Random(Seed.value());
    private final Topic topic = topicOf(PARTITIONS);
    private final List<TopicEntry> published = new ArrayList<>();

    @Test
    void eachAccountStaysInOrderWhileTheGroupChanges() {
        var ledger = new ConsumerGroup(topic);
        List<String> members = new ArrayList<>();
        List<TopicEntry> read = new ArrayList<>();
        for (int event = 0; event < EVENTS; event++) {
            publish(event);
            String member = "member-" + random.nextInt(PARTITIONS + 2);
            if (!members.contains(member)) {
                members.add(member);
                ledger.join(member);
            } else if (random.nextInt(5) == 0) {
                members.remove(member);
                ledger.leave(member);
            } else {
                read.addAll(ledger.poll(member, 3));
            }
        }
        ledger.join("last");
        members.forEach(ledger::leave);
        read.addAll(ledger.poll("last", EVENTS));

        assertThat(read.size())
                .as("the group reads as many events as were published")
                .isEqualTo(EVENTS);
        for (String account : ACCOUNTS) {
            assertThat(historyOf(account, read))
                    .as("%s's events arrive once each, in order", account)
                    .isEqualTo(historyOf(account, published));
        }
    }

    @Test
    void anAuditorWhoComesLaterCanReplayEverything() {
        var ledger = new ConsumerGroup(topic);
        ledger.join("ledger");
        for (int event = 0; event < EVENTS; event++) {
            publish(event);
            ledger.poll("ledger", 1);
        }

        for (TopicEntry entry : published) {
            var auditor = new Subscriber(topic.partition(entry.partition()));
            auditor.seek(entry.offset());
            assertThat(auditor.poll(1))
                    .as("a partition and an offset find their event again, although the ledger has read it")
                    .isEqualTo(List.of(new LogEntry(entry.offset(), entry.message())));
        }
        assertThat(published.stream()
                        .filter(entry -> entry.message().key() == null)
                        .map(TopicEntry::partition)
                        .distinct())
                .as("events with no key reach every partition")
                .hasSize(PARTITIONS);
    }

    /** One event in four is a notice that belongs to no account. */
    private void publish(int event) {
        String account = random.nextInt(4) == 0 ? null : ACCOUNTS.get(random.nextInt(ACCOUNTS.size()));
        published.add(topic.publish(new Message(account, "event " + event)));
    }

    private static List<TopicEntry> historyOf(String account, List<TopicEntry> entries) {
        return entries.stream()
                .filter(entry -> account.equals(entry.message().key()))
                .toList();
    }
}
