package dev.logwright.clients.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.logwright.clients.internal.admin.AdminSettings;
import dev.logwright.clients.internal.consumer.ConsumerSettings;
import dev.logwright.clients.internal.producer.ProducerSettings;
import dev.logwright.runtime.Address;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            acks | 2 | acks cannot be '2': it must be all or -1 or 0 or 1
            compression.type | zip | compression.type cannot be 'zip': it must be none or gzip or snappy or lz4 or zstd
            linger.ms | -1 | linger.ms cannot be '-1': it must be a whole number from 0 to 2147483647
            batch.size | 16k | batch.size cannot be '16k'
            buffer.memory | 2147483648 | buffer.memory cannot be '2147483648'
            linger.ms | 120000 | delivery.timeout.ms (120000) must be more than linger.ms (120000)
            bootstrap.servers | '' | bootstrap.servers is required
            bootstrap.servers | localhost | bootstrap.servers cannot be 'localhost': it must be one or more of host:port
            bootstrap.servers | a:1,:2 | bootstrap.servers cannot be 'a:1,:2'
            bootstrap.servers | a:70000 | bootstrap.servers cannot be 'a:70000'
            bootstrap.servers | SSL://a:1 | bootstrap.servers cannot be 'SSL://a:1'
            transactional.id | '' | transactional.id must have from 1 to 32767 bytes
            lingerms | 1 | lingerms' is not a setting of the producer, which has acks, batch.size,
            """)
    void aBadSettingIsRefusedByName(String name, String value, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ProducerSettings.of(MockCluster.settings(name, value)))
                .withMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enable.auto.commit | true | enable.auto.commit needs a group.id
            enable.auto.commit | yes | enable.auto.commit cannot be 'yes'
            group.instance.id | desk | group.instance.id needs a group.id
            heartbeat.interval.ms | 45000 | heartbeat.interval.ms (45000) must be less than session.timeout.ms (45000)
            partition.assignment.strategy | range,sticky | must be one or more of range, roundrobin and cooperative-sticky
            """)
    void aBadSettingOfAGroupIsRefusedByName(String name, String value, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ConsumerSettings.of(MockCluster.settings(name, value)))
                .withMessageContaining(message);
    }

    @Test
    void idempotenceIsOnUnlessAnotherSettingRulesItOut() {
        assertThat(ProducerSettings.of(MockCluster.settings()).idempotent()).isTrue();
        assertThat(ProducerSettings.of(MockCluster.settings("acks", 1)).idempotent())
                .isFalse();
        assertThat(ProducerSettings.of(MockCluster.settings("retries", 0)).idempotent())
                .isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ProducerSettings.of(MockCluster.settings("acks", 1, "transactional.id", "t")))
                .withMessageContaining("needs acks=all");
    }

    @Test
    void eachClientRefusesTheSettingsOfOthers() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ConsumerSettings.of(MockCluster.settings("acks", 1)))
                .withMessageStartingWith("'acks' is not a setting of the consumer");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AdminSettings.of(MockCluster.settings("acks", 1)))
                .withMessageStartingWith("'acks' is not a setting of the admin client");
    }

    @Test
    void valuesMayBeTextNumbersOrLists() {
        var settings = ProducerSettings.of(
                Map.of("bootstrap.servers", List.of("PLAINTEXT://a:1", " [::1]:2"), "acks", 1, "linger.ms", " 7 "));

        assertThat(settings.client().bootstrapServers()).containsExactly(new Address("a", 1), new Address("::1", 2));
        assertThat(settings.acks()).isEqualTo((short) 1);
        assertThat(settings.lingerMillis()).isEqualTo(7);
    }
}
