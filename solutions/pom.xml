<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logwright</groupId>
    <artifactId>logwright</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>logwright-solutions</artifactId>
  <description>Runs the exercises' tests against the reference.</description>

  <properties>
    <maven.compiler.parameters>true</maven.compiler.parameters>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-queue</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-pubsub</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-simulator</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-embedded</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.logwright</groupId>
      <artifactId>logwright-example-streams</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compileSourceRoots>
                <compileSourceRoot>${project.basedir}/../exercises</compileSourceRoot>
              </compileSourceRoots>
              <testIncludes>
                <testInclude>*/src/test/java/**/*.java</testInclude>
              </testIncludes>
              <testExcludes>
                <!-- The student writes these. Their references run with their modules' tests. -->
                <testExclude>**/*PropertyTest.java</testExclude>
              </testExcludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <failIfNoTests>true</failIfNoTests>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <configuration>
              <baseDir>${project.basedir}/..</baseDir>
              <upToDateChecking>
                <enabled>false</enabled>
              </upToDateChecking>
              <java>
                <includes>
                  <include>exercises/*/src/**/*.java</include>
                  <include>solutions/*/*/*.java</include>
                </includes>
              </java>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
