package dev.logwright.server.settings;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.broker.settings.InvalidSettingException;
import java.nio.charset.Charset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropertiesFileTest {
    private static final Map<String, String> MEANT = Map.of("broker.id", "0", "log.dirs", "/data/données");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "broker.id=0\nlog.dirs=/data/données\n",
                "broker.id=0\r\nlog.dirs=/data/données",
                "broker.id=0\rlog.dirs=/data/données\r",
                "\uFEFFbroker.id=0\nlog.dirs=/data/données",
                "\uFEFF# a comment\nbroker.id=0\nlog.dirs=/data/données",
                "  broker.id = 0  \t\n\n\tlog.dirs : /data/données ",
                "broker.id\u00a0=\u00a00\u00a0\nlog.dirs=/data/données",
                "# ends in a backslash \\\nbroker.id=0\nlog.dirs=/data/\\\n   donn\\u00e9es",
                "broker.id=0\nbroker.id=0\nlog.dirs=/data/données"
            })
    void readsTheSameSettingsHoweverTheyWereTyped(String text) {
        PropertiesFile file = parse(text);
        assertThat(file.values()).isEqualTo(MEANT);
        assertThat(file.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void readsWhatWindowsEditorsSave(String charset, boolean withMark) {
        String text = (withMark ? "\uFEFF" : "") + "broker.id=0\r\nlog.dirs=/data/données\r\n";
        assertThat(PropertiesFile.parse(text.getBytes(Charset.forName(charset))).values())
                .isEqualTo(MEANT);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "C:\\kafka\\logs|C:\\kafka\\logs",
                "C:\\users\\new\\temp\\|C:\\users\\new\\temp\\",
                "C:\\\\kafka\\\\logs|C:\\kafka\\logs",
                "C\\:\\\\kafka|C:\\kafka",
                "C:/kafka/logs|C:/kafka/logs",
                "/data/my\\ logs|/data/my logs",
                "/data/lab#1|/data/lab#1"
            })
    void aDirectoryMeansWhatItLooksLike(String written, String meant) {
        assertThat(parse("log.dirs=" + written + "\nbroker.id=0").values())
                .isEqualTo(Map.of("log.dirs", meant, "broker.id", "0"));
    }

    @Test
    void aCommentAfterAValueIsUnderstoodAndPointedOut() {
        PropertiesFile file = parse("broker.id=0\nlog.dirs=/data/données   # where it all goes");
        assertThat(file.values()).isEqualTo(MEANT);
        assertThat(file.warnings()).singleElement().asString().startsWith("line 2: '# where it all goes'");
    }

    @Test
    void theLaterOfTwoValuesCountsAndIsPointedOut() {
        PropertiesFile file = parse("broker.id=7\n\nbroker.id=0");
        assertThat(file.values()).isEqualTo(Map.of("broker.id", "0"));
        assertThat(file.warnings()).singleElement().asString().startsWith("line 3: 'broker.id' is set again");
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCause() {
        assertThatThrownBy(() -> parse("broker.id=0\nbroker.rack=a\\uzz"))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageStartingWith("line 2: ");
        assertThatThrownBy(() -> PropertiesFile.parse("broker.id=0".getBytes(UTF_16LE)))
                .hasMessageContaining("save it as UTF-8");
    }

    private static PropertiesFile parse(String text) {
        return PropertiesFile.parse(text.getBytes(UTF_8));
    }
}
