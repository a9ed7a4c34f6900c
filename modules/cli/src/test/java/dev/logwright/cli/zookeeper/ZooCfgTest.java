package dev.logwright.cli.zookeeper;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings.Member;
import dev.logwright.coordination.zookeeper.real.ZooKeeperSettings.Timing;
import dev.logwright.runtime.Address;
import dev.logwright.server.settings.PropertiesFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZooCfgTest {
    private static final String ENSEMBLE = """
            server.1=zk1:2888:3888
            server.2=zk2:2888:3888:participant;2182
            server.3=[::1]:2888:3888;0.0.0.0:2183
            """;

    @TempDir
    Path data;

    @Test
    void aServerThatIsAloneStaysOnLoopback() throws IOException {
        ZooCfg config = config("""
                tickTime=2000
                initLimit=7
                clientPort=2281
                maxClientCnxns=60
                admin.enableServer=false
                """);

        ZooKeeperSettings settings = config.settings(null);

        assertThat(settings.address()).isEqualTo(new Address("127.0.0.1", 2281));
        assertThat(settings.timing()).isEqualTo(new Timing(2_000, 4_000, 60_000, 7, 5));
        assertThat(settings.maxConnectionsPerHost()).isEqualTo(60);
        assertThat(settings.members()).isEmpty();
        assertThat(config.ignored()).containsExactly("admin.enableServer");
    }

    @Test
    void aMemberListensWhereItsOwnLineSays() throws IOException {
        assertThat(config(ENSEMBLE).settings(1).address()).hasToString("zk1:2181");
        assertThat(config(ENSEMBLE).settings(2).address()).hasToString("zk2:2182");
        assertThat(config(ENSEMBLE).settings(3).address()).hasToString("0.0.0.0:2183");
        assertThat(config(ENSEMBLE).settings(3).members())
                .hasSize(3)
                .contains(new Member(3, new Address("::1", 2888), new Address("::1", 3888)));
    }

    @Test
    void aFolderBelongsToOneMember() throws IOException {
        assertThatThrownBy(() -> config(ENSEMBLE).settings(null)).hasMessageContaining("say which server this is");
        assertThatThrownBy(() -> config(ENSEMBLE).settings(4)).hasMessageContaining("server.4 is not set");

        Files.writeString(data.resolve("myid"), "2\r\n");

        assertThat(config(ENSEMBLE).settings(null).id()).isEqualTo(2);
        assertThatThrownBy(() -> config(ENSEMBLE).settings(1)).hasMessageContaining("says that this is server 2");
    }

    @Test
    void aWindowsPathKeepsItsBackslashes() throws IOException {
        assertThat(config("dataLogDir=logs\\new").settings(null).logDir()).isEqualTo(Path.of("logs\\new"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ticktime=200                   | the nearest is tickTime
            secureClientPort=2281          | has no setting
            tickTime=2s                    | tickTime cannot be
            tickTime=0                     | from 1 to
            clientPort=99999               | from 0 to 65535
            maxSessionTimeout=10           | from 1000 to
            clientPortAddress=             | is empty
            dataLogDir=~/logs              | write the path in full
            server.1=zk1:2888              | a host and two ports
            server.1=zk1:2888:3888:observer| a host and two ports
            server.1=zk1:2888:2888         | given twice
            server.1=zk1:2888:99999        | a port is a number
            server.one=zk1:2888:3888       | must end in a number
            """)
    void aMistakeIsNamed(String line, String reason) {
        assertThatThrownBy(() -> config(line).settings(null))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(reason);
    }

    private ZooCfg config(String text) {
        var values =
                new LinkedHashMap<>(PropertiesFile.parse(text.getBytes(UTF_8)).values());
        values.put("dataDir", data.toString());
        return new ZooCfg(values);
    }
}
