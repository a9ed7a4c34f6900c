package dev.logwright.course.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.course.FixtureCourse;
import dev.logwright.course.FixtureTest;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CourseTest extends FixtureTest {
    @Test
    void aChapterAnswersToEachOfItsNames() {
        Course course = fixture.course();
        assertThat(List.of("1", "01", "sums", "01-sums"))
                .allMatch(name -> course.chapter(name).isPresent());
        assertThat(course.chapter("10")).isEmpty();
        assertThat(course.steps())
                .extracting(Step::id)
                .containsExactly("tally", "doubler", "doubler-property", "01-sums");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            minutes: 5     | minutes: five   | 'minutes' must be a whole number, not 'five'
            minutes: 5     | minuets: 5      | 'minuets: 5' is not 'key: value'
            minutes: 5     | title: Again    | has 'title' twice
            core: true     | kind: property  | lacks 'subject'
            dev.sums.Tally | Tally           | a class name with its package
            ---            | ===             | must begin with front matter
            """, quoteCharacter = '"')
    void aMistakeInATaskNamesTheFileAndSparesTheOthers(String old, String changed, String cause) {
        FixtureCourse.edit(fixture.exercise("tally").taskFile(), old, changed);
        assertThat(fixture.course().problems()).singleElement().asString().contains("tally.md", cause);
        assertThat(fixture.course().exercises()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "windows-1252"})
    void textReadsTheSameHoweverItWasSaved(String charset) throws IOException {
        String mark = charset.startsWith("UTF") ? "\uFEFF" : "";
        Path file = Files.writeString(fixture.root.resolve("saved"), mark + "café\r\n€\r", Charset.forName(charset));
        assertThat(TextFiles.read(file)).isEqualTo("café\n€\n");
    }

    @Test
    void hunksIgnoreIndentationMarkersAndBlankLines() {
        WrongAnswer wrong = wrongAnswer("""
                Why: Because.
                @@
                +// before
                 public void add(int amount) {
                -  amounts.add(amount);
                +one();
                +two();
                 }
                 public int total() {
                +three();
                """);
        assertThat(wrong.sources()
                        .get(0)
                        .text()
                        .replace("// exercise-begin", "")
                        .replace("// exercise-end", ""))
                .containsIgnoringWhitespaces(
                        "// before public void add(int amount) { one(); two(); } public int total() { three();");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @@~-return total;                        | must be 'Why: '
            Why: x                                   | there is no hunk
            Why: x~@@~-return sum;                   | has no line 'return sum;'
            Why: x~@@~-}                             | add a line of context
            Why: x~@@~+more();                       | needs a line of context
            Why: x~@@~ return total;                 | changes nothing
            Why: x~@@~return total;                  | line 3 must be
            Why: x~Class: dev.sums.Gone~@@~-x        | no module has the class dev.sums.Gone
            Why: x~@@~-return total;~@@~-return total; | overlaps
            """)
    void aMistakeInAWrongAnswerNamesTheFileAndTheCause(String lines, String cause) {
        assertThatThrownBy(() -> wrongAnswer(lines.replace('~', '\n'))).hasMessageContainingAll("mistake.diff", cause);
    }

    private WrongAnswer wrongAnswer(String text) {
        Path file = fixture.root.resolve("mistake.diff");
        TextFiles.write(file, text);
        return WrongAnswer.read(fixture.exercise("tally"), file);
    }
}
