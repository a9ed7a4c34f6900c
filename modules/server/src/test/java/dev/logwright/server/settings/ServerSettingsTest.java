package dev.logwright.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.broker.settings.TopicSettings;
import dev.logwright.runtime.Address;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSettingsTest {
    @Test
    void aFileFromAZooKeeperEraTutorialIsAccepted() {
        ServerSettings settings = settings("""
                broker.id=0
                listeners=PLAINTEXT://localhost:9093
                num.network.threads=3
                log.dirs=/tmp/kafka-logs-1
                log.retention.hours=24
                delete.topic.enable=true
                zookeeper.connect=localhost:2181
                """);
        assertThat(settings.listeners().bound()).isEqualTo(new Address("localhost", 9093));
        assertThat(settings.dataDirectory()).isEqualTo(Path.of("/tmp/kafka-logs-1"));
        assertThat(settings.topicDefaults()).isEqualTo(Map.of("retention.ms", "86400000"));
        assertThat(settings.ignored()).containsExactly("num.network.threads");
        assertThat(settings.zooKeeper()).map(Object::toString).contains("localhost:2181");
        assertThat(settings.warnings()).isEmpty();
    }

    @Test
    void settingsWithWhichNoClusterCouldRunAreRefusedByName() {
        assertThatThrownBy(() -> settings("zookeeper.connect=localhost:port"))
                .hasMessageContainingAll("zookeeper.connect", "localhost:port");
        assertThatThrownBy(() -> settings("zookeeper.connect=localhost\nreplica.lag.time.max.ms=100"))
                .hasMessageContainingAll("replica.fetch.wait.max.ms", "replica.lag.time.max.ms");
    }

    @Test
    void aFileFromAKafka4TutorialIsAcceptedAndStaysOnLoopback() {
        ServerSettings settings = settings("""
                process.roles=broker,controller
                broker.id=-1
                node.id=1
                listeners=PLAINTEXT://:9092,CONTROLLER://:9093
                advertised.listeners=PLAINTEXT://localhost:9092,CONTROLLER://localhost:9093
                controller.listener.names=CONTROLLER
                listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL
                """);
        assertThat(settings.get(BrokerSettings.BROKER_ID)).isEqualTo(1);
        assertThat(settings.listeners())
                .isEqualTo(new Listeners(new Address("127.0.0.1", 9092), new Address("localhost", 9092)));
        assertThat(settings.warnings()).singleElement().asString().contains("only this machine");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "log.retention.hours=2|7200000",
                "log.retention.hours=-1|-1",
                "log.retention.hours=2;log.retention.minutes=1|60000",
                "log.retention.minutes=1;log.retention.ms=5|5"
            })
    void theFinestUnitOfRetentionWins(String lines, String millis) {
        assertThat(settings(lines).topicDefaults()).containsEntry("retention.ms", millis);
        assertThat(settings(lines).values()).containsEntry("log.retention.ms", millis);
    }

    @Test
    void everyTopicSettingCanBeGivenADefaultOnTheBroker() {
        assertThat(TopicDefaults.ALL.stream().map(alias -> alias.onTopic().name()))
                .containsAll(TopicSettings.ALL.stream()
                        .map(setting -> setting.name())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "broker.id=one|broker.id cannot be 'one': it must be a whole number from 0 to 2147483647",
                "delete.topic.enable=yes|delete.topic.enable cannot be 'yes': it must be true or false",
                "log.segment.bytes=1GB|log.segment.bytes cannot be '1GB': it must be a whole number from 14",
                "log.cleanup.policy=shred|cannot be 'shred': it must be one or more of delete and compact",
                "log.cleaner.min.cleanable.ratio=NaN|cannot be 'NaN': it must be a number from 0 to 1",
                "num.partitions=3#three|a # comment needs a line of its own",
                "listeners=localhost:9092|listeners cannot be 'localhost:9092': it must be like PLAINTEXT://",
                "listeners=PLAINTEXT://localhost:99999|with a port from 0 to 65535",
                "listeners=PLAINTEXT://a:1,PLAINTEXT://b:2|exactly one listener",
                "listeners=INSIDE://localhost:1|listener.security.protocol.map",
                "listeners=PLAINTEXT://0.0.0.0:9092|set advertised.listeners",
                "log.dirs=/a,/b|log.dirs cannot be '/a,/b': it must be one directory",
                "log.dirs=\"/my logs\"|without quotes",
                "log.dirs=|log.dirs cannot be ''",
                "broker.id=1;node.id=2|node.id is 2 but broker.id is 1",
                "process.roles=controller|it must include broker"
            })
    void aBadValueIsRefusedWithTheKeyTheValueAndWhatIsAllowed(String lines, String message) {
        assertThatThrownBy(() -> settings(lines))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(message);
    }

    @Test
    void allBadValuesAreReportedTogether() {
        assertThatThrownBy(() -> settings("broker.id=x;num.partitions=0"))
                .hasMessageContainingAll("broker.id", "num.partitions");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "listeners=SSL://localhost:9093",
                "listeners=PLAINTEXT://localhost:9092,SASL_PLAINTEXT://localhost:9093",
                "listeners=PLAINTEXT://localhost:9092;listener.security.protocol.map=PLAINTEXT:SSL",
                "ssl.keystore.password=hunter2",
                "sasl.enabled.mechanisms=PLAIN",
                "security.inter.broker.protocol=SSL",
                "authorizer.class.name=some.Authorizer",
                "listener.name.outside.sasl.jaas.config=hunter2"
            })
    void aSettingThatPromisesSecurityStopsTheBrokerFromStarting(String lines) {
        assertThatThrownBy(() -> settings(lines))
                .hasMessageContaining("Logwright has no encryption")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aSecuritySettingThatAsksForNothingIsFine() {
        assertThat(settings("security.inter.broker.protocol=PLAINTEXT;authorizer.class.name=")
                        .ignored())
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"log.retension.hours,log.retention.hours", "Broker.ID,broker.id", "cleanup.policy,log.cleanup.policy"})
    void anUnknownKeyGetsAWarningThatSuggestsTheNearest(String typed, String meant) {
        assertThat(settings(typed + "=1").warnings())
                .singleElement()
                .asString()
                .contains(typed)
                .endsWith(meant);
    }

    private static ServerSettings settings(String lines) {
        return new ServerSettings(
                PropertiesFile.parse(lines.replace(';', '\n').getBytes(UTF_8)).values());
    }
}
