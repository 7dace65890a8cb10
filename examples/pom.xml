<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.aer1</groupId>
    <artifactId>aer1-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>aer1-examples</artifactId>
  <packaging>pom</packaging>
  <description>Programs to read and run: mvn -q compile -Prun -am -pl examples/NAME</description>

  <modules>
    <module>agent</module>
    <module>langchain4j</module>
    <module>mcp</module>
    <module>spring-ai</module>
    <module>three-lanes</module>
  </modules>

  <properties>
    <example.main>none</example.main>
    <example.skip>true</example.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Runs the class that an example names in example.main. -->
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
                  <goal>java</goal>
                </goals>
                <configuration>
                  <mainClass>${example.main}</mainClass>
                  <skip>${example.skip}</skip>
                  <cleanupDaemonThreads>false</cleanupDaemonThreads>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
