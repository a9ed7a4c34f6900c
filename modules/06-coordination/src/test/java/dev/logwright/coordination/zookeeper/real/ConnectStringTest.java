package dev.logwright.coordination.zookeeper.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectStringTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a:1            | a:1                 | /x
            a              | a:2181              | /x
            a:1/           | a:1                 | /x
            a:1, b_2.c/k/l | a:1,b_2.c:2181/k/l  | /k/l/x
            [::1],[::2]:7  | [::1]:2181,[::2]:7  | /x
            """)
    void readsServersAndAChroot(String text, String inFull, String whereXIs) {
        ConnectString parsed = ConnectString.parse(text);

        assertThat(parsed).hasToString(inFull);
        assertThat(parsed.resolve("/x")).isEqualTo(whereXIs);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''           | a server has no host
            a:1,         | a server has no host
            /kafka       | a server has no host
            a:port       | is not of the form host:port
            a:70000      | a port is a number
            a:0          | cannot be 0
            a:1 b:2      | is not a server
            a:1;b:2      | is not a server
            zk://a:1     | no scheme
            a:1/k,b:2/k  | the chroot comes once
            a:1/k/       | must not end with /
            a:1/k/../l   | relative paths
            """)
    void saysWhatIsWrong(String text, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ConnectString.parse(text))
                .withMessageContaining("'" + text + "'")
                .withMessageContaining(reason);
    }
}
