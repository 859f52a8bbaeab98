#include "client/manual/manual.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <regex>
#include <sstream>

#include "server/module/load.h"

namespace sambre::manual {
namespace {

using google::protobuf::FieldDescriptor;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

pb::Module shipped(const std::string& id) {
    return modules::load(SAMBRE_SOURCE_DIR "/server/modules/" + id);
}

std::string on_one_line(const pb::Module& module) {
    std::string text = rules_of(module);
    std::ranges::replace(text, '\n', ' ');
    return text;
}

TEST(Manual, ThePageInDocsIsThatOf1815) {
    std::ostringstream page;
    page << std::ifstream(SAMBRE_SOURCE_DIR "/docs/rules.md").rdbuf();
    EXPECT_EQ(page.str(), rules_of(shipped("1815")))
        << "Change client/manual/rules.mustache, then run: sambre-server module rules > "
           "docs/rules.md";
}

TEST(Manual, AnotherModuleHasItsOwnNamesNumbersAndTables) {
    const std::string text = on_one_line(shipped("aldern"));
    for (const char* sentence :
         {"Wolkenau, Duke Amalric and Oudekamp carry", "A force has 3 MP, or 5 if",
          "until an Imperial force has entered", "| die | 1:2 | 1:1 | 2:1 | 3:1 |",
          "| 7 or more | D1 | D2 | D2 | D3 |", "| woods, crest | 2 |",
          "| MP | 1 | 2 | 3 | 4 or more |", "multiplied by 3", "lost 2 in 5 of the SP",
          "**4.8** *Not used in this module.*", "3 up to 7 MP, 2 up to 13 MP, then 1",
          "| `bridges` | 28 September to 3 October | Marlau | 6 SP for 1 turn | 2 |"}) {
        EXPECT_THAT(text, HasSubstr(sentence));
    }
}

TEST(Manual, AnotherModuleSaysNothingOf1815) {
    const std::string text = on_one_line(shipped("aldern"));
    EXPECT_THAT(text, Not(ContainsRegex("Fr[ae]nc|Coalition|Pruss|Dutch|June|1815|Roman|3616")));
    const pb::Module waterloo = shipped("1815");
    for (const auto& leader : waterloo.leaders()) EXPECT_THAT(text, Not(HasSubstr(leader.name())));
    for (const auto& place : waterloo.campaign().places()) {
        EXPECT_THAT(text, Not(ContainsRegex("\\b" + place.name() + "\\b")));
    }
}

// Changes each number and flag below `part` in turn, and expects the manual to change with it.
void expect_each_field_shown(const pb::Module& module, google::protobuf::Message& part) {
    const std::string before = rules_of(module);
    const auto& fields = *part.GetReflection();
    for (int i = 0; i < part.GetDescriptor()->field_count(); ++i) {
        const FieldDescriptor* field = part.GetDescriptor()->field(i);
        if (field->is_repeated()) continue;
        if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
            expect_each_field_shown(module, *fields.MutableMessage(&part, field));
        } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_BOOL) {
            const bool value = fields.GetBool(part, field);
            fields.SetBool(&part, field, !value);
            EXPECT_TRUE(rules_of(module) != before) << field->full_name();
            fields.SetBool(&part, field, value);
        } else {
            const unsigned value = fields.GetUInt32(part, field);
            fields.SetUInt32(&part, field, value + 1);
            EXPECT_TRUE(rules_of(module) != before) << field->full_name();
            fields.SetUInt32(&part, field, value);
        }
    }
}

TEST(Manual, EveryNumberOfTheRulesIsShown) {
    pb::Module module = shipped("aldern");
    expect_each_field_shown(module, *module.mutable_rules());
}

// Or Markdown would take it for part of the table, list or example before it.
TEST(Manual, EveryRuleAndHeadingFollowsABlankLine) {
    for (const char* module : {"1815", "aldern"}) {
        const std::string text = rules_of(shipped(module));
        std::smatch found;
        EXPECT_FALSE(std::regex_search(text, found, std::regex(R"(.\n(\*\*\d+\.\d+\*\*|#+ .*))")))
            << module << ": " << found.str(1);
    }
}

TEST(Manual, EveryRuleIsFromAnArticleOrGivesItsReason) {
    const std::string text = rules_of(shipped("1815"));
    const std::regex number(R"(\n\*\*\d+\.\d+\*\* )");
    int rules = 0;
    std::sregex_token_iterator rule(text.begin(), text.end(), number, -1);
    for (++rule; rule != std::sregex_token_iterator(); ++rule, ++rules) {
        EXPECT_THAT(rule->str(), testing::AnyOf(HasSubstr("**[A]**"), HasSubstr("*Why:*"),
                                                testing::StartsWith("No scenario of this module")));
    }
    EXPECT_GT(rules, 80);
}

TEST(Manual, AModuleWithoutRoadsOrStreamsIsGivenNoCostsForThem) {
    pb::Module module = shipped("aldern");
    for (pb::HexMapData* map : {module.mutable_campaign(), module.mutable_tactical()}) {
        map->clear_roads();
        map->clear_waters();
    }
    EXPECT_THAT(on_one_line(module),
                AllOf(HasSubstr("| entering a hex | MP | |---|---| | clear"),
                      Not(HasSubstr("| along a")), Not(HasSubstr("| over a stream"))));
}

TEST(Manual, AModuleWithoutARiverOrAnHeirIsToldSo) {
    pb::Module module = shipped("aldern");
    module.clear_crossing();
    for (pb::Army& army : *module.mutable_armies()) army.clear_heir();
    EXPECT_THAT(on_one_line(module),
                AllOf(HasSubstr("no army must first cross"), HasSubstr("no commander has one"),
                      Not(HasSubstr("6.8 must have been met"))));
}

TEST(Manual, APrintedGamesRowsResultsAndLabelsAreShown) {
    pb::Module module = shipped("aldern");
    auto& table = *module.mutable_rules()->mutable_tactical()->mutable_table();
    *table.add_low_rows() = table.rows(0);
    table.mutable_low_rows(0)->set_results(0, "AE");
    table.mutable_low_rows(0)->set_results(1, "NE");
    module.mutable_campaign()->mutable_grid()->mutable_numbering()->set_separator("-");
    EXPECT_THAT(on_one_line(module),
                AllOf(HasSubstr("| 0 or less | AE | NE |"), HasSubstr("| NE | no effect |"),
                      HasSubstr("| AE, DE | every"), HasSubstr("entries are A 6-6, B 6-8")));
}

TEST(Manual, ARowThatIsLeftOutDoesNotBreakItsTable) {
    pb::Module module = shipped("aldern");
    module.mutable_rules()->mutable_tactical()->mutable_table()->mutable_rows(0)->set_results(0,
                                                                                              "NE");
    EXPECT_THAT(rules_of(module), AllOf(HasSubstr("|\n| NE |"), Not(HasSubstr("\n\n\n"))));
}

TEST(Manual, AModulesNamesStayText) {
    const std::string name = "<b>*A|[b](c)&#42;{{title}}";
    pb::Module module = shipped("aldern");
    module.set_sides(0, name);
    const std::string text = rules_of(module);
    EXPECT_THAT(text, Not(ContainsRegex("<b>|\\*A\\||\\[b\\]")));
    EXPECT_THAT(unescaped(text), HasSubstr("The " + name + " side invades"));
}

}  // namespace
}  // namespace sambre::manual
