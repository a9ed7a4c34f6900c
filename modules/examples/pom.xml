<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logwright</groupId>
    <artifactId>logwright</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>logwright-examples</artifactId>
  <packaging>pom</packaging>
  <description>Programs written for Apache Kafka, and tests that run them against Logwright. The product uses none.</description>

  <modules>
    <module>streams</module>
  </modules>

  <properties>
    <bootstrap>127.0.0.1:9092</bootstrap>
    <!-- Each example names its class, and turns this off. -->
    <exec.skip>true</exec.skip>
    <example.options>-Dfile.encoding=UTF-8</example.options>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-embedded</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- These bring a great many jars, which mvn verify should not download. -->
    <profile>
      <id>ecosystem</id>
      <modules>
        <module>connect</module>
        <module>spark</module>
      </modules>
    </profile>
    <!-- mvn -q -Prun -pl modules/examples/streams -am compile -->
    <profile>
      <id>run</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.6.4</version>
            <executions>
              <execution>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <workingDirectory>${maven.multiModuleProjectDirectory}/.logwright/examples</workingDirectory>
                  <inheritIo>true</inheritIo>
                  <arguments>
                    <argument>${example.options}</argument>
                    <argument>-Dorg.slf4j.simpleLogger.defaultLogLevel=error</argument>
                    <argument>-classpath</argument>
                    <classpath/>
                    <argument>${example.class}</argument>
                    <argument>${bootstrap}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
