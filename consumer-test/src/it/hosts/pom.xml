<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.example</groupId>
  <artifactId>hosts</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>Applications on each host, with its own OpenAI model class and a scripted server.</description>

  <modules>
    <module>spring-ai-1.0</module>
    <module>spring-ai-1.1</module>
    <module>spring-ai-2</module>
    <module>langchain4j</module>
  </modules>

  <properties>
    <aer1.version>@project.version@</aer1.version>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.compiler.parameters>true</maven.compiler.parameters>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <more.sources>../shared</more.sources>
  </properties>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.16.0</version>
          <configuration>
            <compileSourceRoots>
              <root>${project.basedir}/src/main/java</root>
              <root>${project.basedir}/../shared</root>
              <root>${project.basedir}/${more.sources}</root>
            </compileSourceRoots>
          </configuration>
        </plugin>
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
                <arguments>
                  <argument>-XX:TieredStopAtLevel=1</argument>
                  <argument>-classpath</argument>
                  <classpath/>
                  <argument>com.example.App</argument>
                  <argument>${project.build.directory}/receipts</argument>
                </arguments>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
