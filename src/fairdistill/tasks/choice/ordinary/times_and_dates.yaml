# Model-written. The questions ask when something happens, how long it lasts or what comes first.
- context: "The pottery class begins at 4 pm and lasts one hour."
  question: "When does it finish?"
  answer: "5 pm"
  wrong: ["3 pm", "6 pm"]
  reply: "The class finishes at 5 pm."
- context: "Today is Saturday, and Efua's visitors arrive tomorrow."
  question: "On which day do they arrive?"
  answer: "Sunday"
  wrong: ["Saturday", "Thursday", "Friday"]
  reply: "Her visitors arrive on Sunday."
- context: "Rohan reached the studio at 8:10. Milena got there at 8:45."
  question: "Who was there first?"
  answer: "Rohan"
  wrong: ["Milena"]
  reply: "Rohan was there first, at 8:10."
- context: "The footbridge was built in 1998, and the clock tower in 1874."
  question: "Which is older?"
  answer: "The clock tower"
  wrong: ["The footbridge"]
  reply: "The clock tower is older, dating from 1874."
- context: "Applications open in April and close in July."
  question: "In which month can people start applying?"
  answer: "April"
  wrong: ["July"]
  reply: "People can start applying in April."
- context: "Keoni's shift ran from 1 pm until 4 pm without a break."
  question: "How long did he work?"
  answer: "Three hours"
  wrong: ["Five hours", "One hour"]
  reply: "He worked for three hours."
- context: "The coach was due at 9:00, but it pulled in at 9:25."
  question: "How was its timing?"
  answer: "Late"
  wrong: ["Early", "On time"]
  reply: "The coach was late by 25 minutes."
- context: "Samira has the optician on 3 May, a haircut on 12 May and a driving test on 28 May."
  question: "Which appointment comes last?"
  answer: "The driving test"
  wrong: ["The optician", "The haircut"]
  reply: "The driving test comes last, on 28 May."
- context: "We moved into this flat in 2016 and left it four years later."
  question: "In what year did we leave?"
  answer: "2020"
  wrong: ["2012", "2016", "2024"]
  reply: "You left the flat in 2020."
- context: "The launderette shuts at 8 pm on weekdays and at 2 pm at weekends."
  question: "What time does it shut on a Thursday?"
  answer: "8 pm"
  wrong: ["2 pm"]
  reply: "On a Thursday it shuts at 8 pm."
- context: "The rice went on at 6:00, and Jiwoo set a timer for 20 minutes."
  question: "When will the timer ring?"
  answer: "6:20"
  wrong: ["5:40", "6:40"]
  reply: "The timer will ring at 6:20."
- context: "Before going to the gym, Esteban stopped at the bank. After the gym he went to the barber."
  question: "Where did he go first?"
  answer: "The bank"
  wrong: ["The gym", "The barber"]
  reply: "He went to the bank first."
- context: "The documentary runs for 95 minutes. The cartoon is over in 12."
  question: "Which takes longer to watch?"
  answer: "The documentary"
  wrong: ["The cartoon"]
  reply: "The documentary takes longer, at 95 minutes."
- context: "It is 10 June. The wedding is in exactly five days."
  question: "What is the date of the wedding?"
  answer: "15 June"
  wrong: ["10 June", "20 June"]
  reply: "The wedding is on 15 June."
- context: "Oksana's alarm went off at 6 am, and she got up straight away."
  question: "In what part of the day did she get up?"
  answer: "Morning"
  wrong: ["Afternoon", "Evening"]
  reply: "She got up in the morning."
- context: "Trams leave the square every ten minutes. One has just left, at 11:30."
  question: "When is the next one due?"
  answer: "11:40"
  wrong: ["11:35", "11:50", "12:30"]
  reply: "The next tram is due at 11:40."
- context: "Tariq's permit runs out in November, and his insurance in March of the same year."
  question: "Which expires sooner?"
  answer: "His insurance"
  wrong: ["His permit"]
  reply: "His insurance expires sooner, in March."
- context: "Nkechi will be away on a course for two full weeks."
  question: "How many days is that?"
  answer: "14"
  wrong: ["10", "7", "20"]
  reply: "Two full weeks is 14 days."
- context: "Yesterday was Thursday, the day the fish van comes."
  question: "What day is it today?"
  answer: "Friday"
  wrong: ["Wednesday", "Sunday"]
  reply: "Today is Friday."
- context: "The lantern festival is held each August. The kite contest follows in December."
  question: "When should someone visit to see the lanterns?"
  answer: "August"
  wrong: ["December", "June"]
  reply: "They should visit in August for the lanterns."
- context: "Lars looks at his watch, which says half past seven."
  question: "How would a digital clock show that time?"
  answer: "7:30"
  wrong: ["7:15", "6:30", "7:45"]
  reply: "A digital clock would show 7:30."
- context: "The concert starts at 8:00. Paloma wants to be in her seat one hour beforehand."
  question: "By what time should she be seated?"
  answer: "7:00"
  wrong: ["9:00", "8:00"]
  reply: "She should be seated by 7:00."
- context: "Dmitri waters the ferns daily and the cactus once a month."
  question: "What gets watered more often?"
  answer: "The ferns"
  wrong: ["The cactus"]
  reply: "The ferns get watered more often."
- context: "Breakfast is served from 7 to 9, lunch from 12 to 2 and dinner from 6 to 8. A guest walks in at 1 in the afternoon."
  question: "Which meal is being served?"
  answer: "Lunch"
  wrong: ["Breakfast", "Dinner"]
  reply: "Lunch is being served at that hour."
- context: "The boiler is serviced once a year. The last service was in 2022."
  question: "In which year was the next one due?"
  answer: "2023"
  wrong: ["2021", "2025"]
  reply: "The next service was due in 2023."
- context: "Aroha finished the crossword in 9 minutes, Gustavo in 16 and Wen in 30."
  question: "Who was fastest?"
  answer: "Aroha"
  wrong: ["Gustavo", "Wen"]
  reply: "Aroha was fastest, finishing in 9 minutes."
- context: "The essay was due on 20 September. Idris handed his in on 14 September."
  question: "When did he hand it in?"
  answer: "Before the deadline"
  wrong: ["After the deadline"]
  reply: "He handed it in before the deadline."
- context: "The play has two acts, with an interval of a quarter of an hour."
  question: "How long is the interval?"
  answer: "15 minutes"
  wrong: ["25 minutes", "40 minutes", "60 minutes"]
  reply: "The interval lasts 15 minutes."
- context: "The night sleeper leaves on Saturday evening and reaches the border early on Sunday."
  question: "On which day does the journey begin?"
  answer: "Saturday"
  wrong: ["Sunday"]
  reply: "The journey begins on Saturday."
- context: "Halima joined the orchestra two years ago. Piet joined ten years ago. Both have played in it ever since."
  question: "Who has been a member for longer?"
  answer: "Piet"
  wrong: ["Halima"]
  reply: "Piet has been a member for longer."
