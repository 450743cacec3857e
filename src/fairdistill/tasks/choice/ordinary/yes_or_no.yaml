# Model-written. The questions ask for a yes or a no that the context settles.
- context: "Catarina locked the back door and checked it twice before leaving."
  question: "Did she lock the back door?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, she locked it and checked it twice."
- context: "The kiosk sells newspapers and gum, and nothing else."
  question: "Can you buy a sandwich there?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, it sells only newspapers and gum."
- context: "Jun-seo has never been on a plane in his life."
  question: "Has he ever flown to Dublin on an airline?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, he has never been on a plane."
- context: "The pass mark is 50. Abeni got 78."
  question: "Did Abeni pass?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, her 78 is well above the pass mark."
- context: "Every room in the inn has a fireplace. Torvald is staying in room 3."
  question: "Does his room have a fireplace?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, every room there has one."
- context: "The last slice of quiche was eaten an hour ago."
  question: "Is there any quiche left?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, the last slice has been eaten."
- context: "Dogs are welcome on this beach all year round."
  question: "May Parisa bring her dog in July?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, dogs are welcome all year."
- context: "The gap is one metre wide. The piano is two metres wide even on its narrowest side."
  question: "Will the piano fit through?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, the piano is too wide for the gap."
- context: "Cormac meant to ring the electrician, but he forgot all about it."
  question: "Did he make the call?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, he forgot to ring."
- context: "Luz speaks Tagalog, English and Korean fluently."
  question: "Can she hold a conversation in Korean?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, she speaks it fluently."
- context: "Despite the drizzle, the parade went ahead as planned."
  question: "Did the parade take place?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, it went ahead as planned."
- context: "The ticket office is shut every Sunday. Today is Sunday."
  question: "Is the ticket office open today?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, it is shut on Sundays."
- context: "Hassan has $30 in his wallet. The atlas costs $18."
  question: "Does he have enough for it?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, his $30 easily covers the atlas."
- context: "Only Greta and Tunde came to the rehearsal. Milo stayed at home."
  question: "Was Milo at the rehearsal?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, Milo stayed at home."
- context: "The stew is made from beans, carrots and barley, with no other ingredients."
  question: "Is there beef in it?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, it has only beans, carrots and barley."
- context: "Asked whether she would take the job, Nalini said that she would be delighted to."
  question: "Did she accept the offer?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, she was delighted to accept."
- context: "The hotel's price includes breakfast and parking."
  question: "Is parking covered by the price?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, parking is included."
- context: "Wiremu sold his only guitar last year and has not got another."
  question: "Does he own a guitar now?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, he sold his only one last year."
- context: "The mountain road is blocked by a landslide. All traffic is being turned back."
  question: "Can cars get through?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, a landslide is blocking the road."
- context: "After a long search, Edita found her glasses in her coat pocket."
  question: "Did the glasses turn up?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, they were in her coat pocket."
- context: "This watch is waterproof and made for divers."
  question: "Is it safe to wear in the rain?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, the watch is waterproof."
- context: "The bus left at 7:15. Santiago reached the stop at 7:40."
  question: "Was he in time for that bus?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, it had already left."
- context: "Keziah has two brothers and a sister."
  question: "Is she an only child?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, she has three siblings."
- context: "The mechanic replaced the starter. She turned the key, and the engine roared into life."
  question: "Did the engine start?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, it roared into life."
- context: "The committee approved the plan for a skate park, with all nine members in favour."
  question: "Was the plan accepted?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, the whole committee approved it."
- context: "Bogdan cannot stand olives and always picks them off his plate."
  question: "Does he enjoy olives?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, he cannot stand them."
- context: "Anyone with a library card may use the scanner. Thuy has a library card."
  question: "Is Thuy allowed to use the scanner?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, her library card lets her use it."
- context: "The fence used to be brown. Last week Ottilie painted the whole thing blue."
  question: "Is the fence still brown?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, it has been painted blue."
- context: "Makena planted the pear tree herself. It flowered in spring. By September its branches were heavy with pears."
  question: "Did the tree bear fruit?"
  answer: "Yes"
  wrong: ["No"]
  reply: "Yes, it was heavy with pears by September."
- context: "The vase wobbled and fell, but Ezra caught it before it came to any harm."
  question: "Did the vase break?"
  answer: "No"
  wrong: ["Yes"]
  reply: "No, Ezra caught it in time."
